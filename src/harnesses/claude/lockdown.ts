import { itemsOf, valueAt } from '../../files/documents/value.js';
import type { HarnessFiles } from '../config-file.js';
import type { KeyEntry } from '../entry.js';
import { BY_NAME_ONLY, type LockdownDialect } from '../common/protections.js';
import { enforcedBy } from '../common/rules/support.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';

const ALLOWED = 'allowedMcpServers';

export const SANDBOX = {
  enabled: true,
  failIfUnavailable: true,
  allowUnsandboxedCommands: false,
  // By default a sandbox approves every command, which would widen the user's own mode.
  autoAllowBashIfSandboxed: false,
};

function setting(path: string[], value: KeyEntry['value']): KeyEntry {
  return { shape: 'key', file: SETTINGS, path, value };
}

export const lockdown: LockdownDialect = {
  sandbox: () => ({
    support: enforcedBy(
      `sandbox in ${SETTINGS}`,
      'Programs that need a file which a rule protects stop working, tests included, and a command needs approval for each new host.',
      'On Linux, Claude Code does not start without bubblewrap and socat, and on Windows only under WSL 2.',
      `A user can switch it off in ${LOCAL_SETTINGS}.`,
    ),
    entries: Object.entries(SANDBOX).map(([key, value]) => setting(['sandbox', key], value)),
  }),

  no_bypass: () => ({
    support: enforcedBy(
      `disableBypassPermissionsMode in ${SETTINGS}`,
      "A user's own allow rules, and the modes that accept edits or decide automatically, still skip prompts.",
    ),
    entries: [setting(['permissions', 'disableBypassPermissionsMode'], 'disable')],
  }),

  only_declared_servers: ({ files, servers }) => ({
    support: enforcedBy(
      `${ALLOWED} in ${SETTINGS}`,
      BY_NAME_ONLY,
      "A list in the user's own settings adds to this one.",
    ),
    entries: [
      setting(
        [ALLOWED],
        inFileOrder(servers, files).map((serverName) => ({ serverName })),
      ),
    ],
  }),
};

/** The list is compared as a whole, so that an added name is drift. Its order must not be. */
function inFileOrder(servers: string[], files: HarnessFiles): string[] {
  const listed = itemsOf(valueAt(files.value(SETTINGS), [ALLOWED]));
  const order = listed.map((item) => valueAt(item, ['serverName']));
  return servers.toSorted((one, other) => order.indexOf(one) - order.indexOf(other));
}
