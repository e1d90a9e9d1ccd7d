import { heldIn, managedKey, type ManagedDialect, type ManagedFile } from '../common/managed.js';
import { BY_NAME_ONLY } from '../common/protections.js';
import { isUnsupported } from '../common/unsupported.js';
import { SANDBOX } from './lockdown.js';

const FILE: ManagedFile = {
  name: 'managed-settings.json',
  format: 'json',
  folders: {
    linux: '/etc/claude-code',
    macos: '/Library/Application Support/ClaudeCode',
    windows: 'C:\\Program Files\\ClaudeCode',
  },
};

/** One leading slash anchors a path at its settings' source, which here is no project. */
const PROJECT_PATH = /^(Read|Edit)\(\/(?!\/)/;

export const managed: ManagedDialect = {
  files: [FILE],

  rule(_rule, native) {
    const held = heldIn(FILE, native);
    if (isUnsupported(held)) return held;
    const entries = held.entries.map((entry) =>
      typeof entry.value === 'string'
        ? { ...entry, value: entry.value.replace(PROJECT_PATH, '$1(./') }
        : entry,
    );
    if (entries.every(({ value }, at) => value === held.entries[at]?.value)) return held;
    const start =
      'Its path starts where Claude Code is started, and a single name matches at any depth.';
    return { entries, caveat: `${held.caveat} ${start}` };
  },

  lockdown: {
    sandbox: () => ({
      entries: Object.entries(SANDBOX).map(([key, value]) =>
        managedKey(FILE, ['sandbox', key], value),
      ),
      caveat: 'On Linux, Claude Code then needs bubblewrap and socat, and on Windows WSL 2.',
    }),
    no_bypass: () => ({
      entries: [managedKey(FILE, ['permissions', 'disableBypassPermissionsMode'], 'disable')],
      caveat:
        'Allow rules, and the modes that accept edits or decide automatically, still skip prompts.',
    }),
    only_declared_servers: (servers) => ({
      entries: [
        managedKey(
          FILE,
          ['allowedMcpServers'],
          servers.map(({ name }) => ({ serverName: name })),
        ),
        managedKey(FILE, ['allowManagedMcpServersOnly'], true),
      ],
      caveat: BY_NAME_ONLY,
    }),
  },
};
