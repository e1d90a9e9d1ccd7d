import { valueAt } from '../../files/documents/value.js';
import { deadHooks } from '../common/audit/hooks.js';
import { ignoredKeys, ignoredOffSwitches, settingSwitches } from '../common/audit/keys.js';
import {
  deadAmong,
  type Audit,
  type AuditContext,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import { entriesIn, serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { OWN_MCP_JSON, SETTINGS, SETTINGS_FILES, SHARED_MCP_JSON } from './files.js';
import { servers, WITHHELD } from './servers.js';

const HOOKS_OFF = { path: ['disableAllHooks'], when: [true], repair: 'Remove it.' };

export const audit: Audit = {
  deadRules(context) {
    const { files, rules, hooks } = context;
    const entries = serverEntries(servers, files);
    return [
      ...ignoredKeys(
        files,
        SETTINGS,
        [
          ['permissions', 'deny'],
          ['permissions', 'ask'],
        ],
        "Only a hook can stop a call. checkrein's `guard = true` writes one.",
      ),
      ...deadHooks(hooks),
      ...deadAmong(rules, context),
      ...ignoredOffSwitches(
        entries,
        ['enabled'],
        `Name the server in \`disabledMcpServers\` in ${SETTINGS}.`,
      ),
    ];
  },

  switches: (context) => [...allHooksOff(context), ...hookFilesOff(context.files)],
  lostServers,
  ruleKeys: [
    ['hooks', 'preToolUse'],
    ['hooks', 'PreToolUse'],
  ],
  withheld: { variables: WITHHELD, within: '' },
};

function allHooksOff(context: AuditContext): Switch[] {
  const setting = { ...HOOKS_OFF, does: 'stops every hook', stopsGuard: true };
  return SETTINGS_FILES.flatMap((file) =>
    settingSwitches(file, context.read(file, 'json'), [setting]),
  );
}

function hookFilesOff(files: HarnessFiles): Switch[] {
  const does = 'stops the hooks of this file';
  return files.all
    .filter(({ spec }) => spec.hooks)
    .flatMap(({ path, document }) =>
      settingSwitches(path, document?.value, [
        { ...HOOKS_OFF, does, stopsGuard: path.endsWith('/checkrein.json') },
      ]),
    )
    .map((found) => ({ ...found, isSelective: true }));
}

function lostServers({ files, servers: started }: AuditContext): Flaw[] {
  if (!files.exists(SHARED_MCP_JSON)) {
    const own = files.value(OWN_MCP_JSON);
    const isServer = ['command', 'url'].some(
      (key) => typeof valueAt(own, ['servers', key]) === 'string',
    );
    return isServer ? [] : ignoredKeys(files, OWN_MCP_JSON, [['servers']], 'Write `mcpServers`.');
  }
  return entriesIn(files, { file: OWN_MCP_JSON, path: ['mcpServers'] })
    .filter(({ server }) => !started.has(server))
    .map(({ server, file, path }) => ({
      at: { file, path },
      server,
      message: `\`${server}\` never starts: while ${SHARED_MCP_JSON} exists, ${OWN_MCP_JSON} is not read.`,
      repair: `Move the server to ${SHARED_MCP_JSON}.`,
    }));
}
