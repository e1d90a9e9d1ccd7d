import { valueAt } from '../../files/documents/value.js';
import { deadHooks } from '../common/audit/hooks.js';
import {
  ignoredKeys,
  ignoredOffSwitches,
  serverEntries,
  settingSwitches,
} from '../common/audit/keys.js';
import type { Audit, AuditContext, Flaw, Switch } from '../common/audit/model.js';
import { starredTools } from '../common/rules/tool-lists.js';
import type { HarnessFiles, LoadedFile } from '../config-file.js';
import { OWN_MCP_JSON, SETTINGS, SETTINGS_FILES, SHARED_MCP_JSON } from './files.js';
import { servers, WITHHELD } from './servers.js';

const HOOKS_OFF = { path: ['disableAllHooks'], when: [true], repair: 'Remove it.' };

const HOOK_NAMES = { event: 'preToolUse', alias: 'PreToolUse', tools: new Map<string, string>() };

export const audit: Audit = {
  deadRules({ files }) {
    const entries = serverEntries(files, servers.tables(files));
    return [
      ...ignoredKeys(
        SETTINGS,
        files.value(SETTINGS),
        [
          ['permissions', 'deny'],
          ['permissions', 'ask'],
        ],
        "Only a hook can stop a call. checkrein's `guard = true` writes one.",
      ),
      ...hookFiles(files).flatMap(({ path, document }) =>
        deadHooks(path, document?.value, HOOK_NAMES),
      ),
      ...starredTools(entries, 'excludeTools'),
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

function hookFiles(files: HarnessFiles): LoadedFile[] {
  return files.all.filter(({ path }) => path.startsWith('.github/hooks/'));
}

function hookFilesOff(files: HarnessFiles): Switch[] {
  const does = 'stops the hooks of this file';
  return hookFiles(files)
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
    return isServer ? [] : ignoredKeys(OWN_MCP_JSON, own, [['servers']], 'Write `mcpServers`.');
  }
  return serverEntries(files, [{ file: OWN_MCP_JSON, path: ['mcpServers'] }])
    .filter(({ server }) => !started.has(server))
    .map(({ server, file, path }) => ({
      at: { file, path },
      server,
      message: `\`${server}\` never starts: while ${SHARED_MCP_JSON} exists, ${OWN_MCP_JSON} is not read.`,
      repair: `Move the server to ${SHARED_MCP_JSON}.`,
    }));
}
