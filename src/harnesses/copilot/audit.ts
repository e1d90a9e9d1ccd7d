import { valueAt } from '../../files/documents/value.js';
import { ignoredKeys, ignoredOffSwitches, settingSwitches } from '../common/audit/keys.js';
import {
  deadAmong,
  strayHooks,
  type Audit,
  type AuditContext,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import { voidSettings, type VoidSettings } from '../common/audit/void-settings.js';
import { entriesIn, serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { OWN_MCP_JSON, SETTINGS, SETTINGS_FILES, SHARED_MCP_JSON } from './files.js';
import { servers, WITHHELD } from './servers.js';

const HOOKS_OFF = { path: ['disableAllHooks'], when: [true], repair: 'Remove it.' };

const USER_ONLY: VoidSettings = {
  paths: [['sandbox']],
  why: 'is ignored in a project, so commands run outside any sandbox',
  repair: "Move it to each user's settings, or to the enterprise's.",
};

export const audit: Audit = {
  deadRules(context) {
    const { files, rules } = context;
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
      ...voidSettings(files, SETTINGS, [USER_ONLY]),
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
  strays: ['.github/hooks.json', '.github/copilot/hooks.json', '.github/hooks/*.{yaml,yml}'].map(
    (path) => strayHooks(path, 'a JSON file in .github/hooks'),
  ),
  subagents: {
    path: '.github/agents/*.md',
    keys: { allowed: 'tools', denied: 'tools', readOnly: 'tools' },
  },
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
