import { itemsOf, stringsIn, valueAt } from '../../files/documents/value.js';
import { blanketAllow, ignoredKeys, settingSwitches } from '../common/audit/keys.js';
import { deadAmong, type Audit, type AuditContext, type Flaw } from '../common/audit/model.js';
import { restrictionsAmong } from '../common/rules/reading.js';
import { MCP_JSON, SETTINGS } from './files.js';
import { isAboutCommands } from './reading.js';
import { GITHUB_GUARD_HOOKS } from '../common/shared-files.js';
import { offSwitch } from './hooks.js';

const APPROVES_ALL = ['chat.tools.global.autoApprove', 'chat.tools.autoApprove'].map((key) => ({
  path: [key],
  when: [true],
  does: 'asks for every tool to run without a prompt',
}));

const ANY_COMMAND = ['/.*/', '/.+/', '/^.*$/'];

export const audit: Audit = {
  deadRules: (context) => deadAmong(restrictionsAmong(context.rules), context),
  unfilled: undeclaredInputs,

  switches({ files, rules }) {
    const allows = rules.filter(
      (rule) => rule.effect === 'allow' && !rule.apart && isAboutCommands(rule),
    );
    const blankets = ANY_COMMAND.flatMap((key) =>
      allows.filter(({ spelling }) => spelling === key),
    );
    const off = files.exists(GITHUB_GUARD_HOOKS) && offSwitch(files);
    return [
      ...(off ? [{ ...off, stopsGuard: true, since: '1.1.0' as const }] : []),
      ...settingSwitches(SETTINGS, files.value(SETTINGS), APPROVES_ALL),
      ...blankets.map((rule) => blanketAllow(rule)),
    ];
  },

  lostServers: ({ files }) => ignoredKeys(files, MCP_JSON, [['mcpServers']], 'Write `servers`.'),

  // Its predefined variables are all in camel case, and the rest have a prefix such as `input:`.
  placeholders: /^\$\{(?:[a-z][A-Za-z]*|(?:input|config|command|workspaceFolder):.*)\}$/,
};

function undeclaredInputs({ files }: AuditContext): Flaw[] {
  const root = files.value(MCP_JSON);
  const declared = itemsOf(valueAt(root, ['inputs'])).map((input) => valueAt(input, ['id']));
  return stringsIn(valueAt(root, ['servers']), ['servers']).flatMap(([path, text]) =>
    [...text.matchAll(/\$\{input:([\w.-]+)\}/g)]
      .filter(([, id]) => !declared.includes(id))
      .map(([written, id]) => ({
        at: { file: MCP_JSON, path },
        server: String(path[1]),
        message: `No input has the id of \`${written}\`, so the server \`${path[1]}\` gets no value for it.`,
        repair: `Add \`{ "type": "promptString", "id": "${id}" }\` to \`inputs\`.`,
      })),
  );
}
