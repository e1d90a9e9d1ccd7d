import { heldIn, managedKey, type ManagedDialect, type ManagedFile } from '../common/managed.js';
import { isUnsupported, unsupported } from '../common/unsupported.js';

const SETTINGS: ManagedFile = {
  name: 'settings.json',
  format: 'json',
  folders: {
    linux: '/etc/gemini-cli',
    macos: '/Library/Application Support/GeminiCli',
    windows: 'C:\\ProgramData\\gemini-cli',
  },
};

const POLICY: ManagedFile = { ...SETTINGS, name: 'policies/checkrein.toml', format: 'toml' };

export const managed: ManagedDialect = {
  files: [POLICY, SETTINGS],

  rule({ effect }, native) {
    // The highest tier wins whatever its decision, and a policy may only tighten.
    if (effect === 'ask')
      return unsupported(
        "An administrator's ask would lift a user's or a project's deny of the same call.",
      );
    const held = heldIn(POLICY, native);
    // The administrator's folder is loaded without being named.
    return isUnsupported(held)
      ? held
      : { ...held, entries: held.entries.filter(({ path }) => path[0] === 'rule') };
  },

  lockdown: {
    sandbox: () =>
      unsupported(
        "Gemini CLI's sandbox needs a container engine or a profile that checkrein cannot choose for you.",
      ),
    no_bypass: () => ({
      entries: [managedKey(SETTINGS, ['security', 'disableYoloMode'], true)],
      caveat: 'A user can point `GEMINI_CLI_SYSTEM_SETTINGS_PATH` at another file.',
    }),
    only_declared_servers: () =>
      unsupported("Gemini CLI's list of allowed servers also approves all their tools."),
  },
};
