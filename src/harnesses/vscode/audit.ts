import { blanketAllow, ignoredKeys, settingSwitches } from '../common/audit/keys.js';
import type { Audit } from '../common/audit/model.js';
import { MCP_JSON, SETTINGS } from './files.js';
import { isAboutCommands } from './reading.js';

const APPROVES_ALL = ['chat.tools.global.autoApprove', 'chat.tools.autoApprove'].map((key) => ({
  path: [key],
  when: [true],
  does: 'asks for every tool to run without a prompt',
}));

const ANY_COMMAND = ['/.*/', '/.+/', '/^.*$/'];

export const audit: Audit = {
  switches({ files, rules }) {
    const allows = rules.filter(
      (rule) => rule.effect === 'allow' && !rule.apart && isAboutCommands(rule),
    );
    const blankets = ANY_COMMAND.flatMap((key) =>
      allows.filter(({ spelling }) => spelling === key),
    );
    return [
      ...settingSwitches(SETTINGS, files.value(SETTINGS), APPROVES_ALL),
      ...blankets.map((rule) => blanketAllow(rule)),
    ];
  },

  lostServers: ({ files }) => ignoredKeys(files, MCP_JSON, [['mcpServers']], 'Write `servers`.'),

  // Its predefined variables are all in camel case, and the rest have a prefix such as `input:`.
  placeholders: /^\$\{(?:[a-z][A-Za-z]*|(?:input|config|command|workspaceFolder):.*)\}$/,
};
