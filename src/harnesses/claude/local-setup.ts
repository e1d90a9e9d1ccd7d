import { join } from 'node:path';
import { valueAt } from '../../files/documents/value.js';
import { stopsHooks, type LocalSetup } from '../common/local-setup.js';
import { folderFrom, type Machine } from '../common/servers/user-tables.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

const folder = (machine: Machine): string => folderFrom(machine, 'CLAUDE_CONFIG_DIR', '.claude');

/** Deny rules, ask rules and hooks hold whether or not the folder is trusted. */
export const localSetup: LocalSetup = {
  programs: ['claude'],
  folder,

  obstacles({ machine, files, hooked }) {
    const user = join(folder(machine), 'settings.json');
    const managed = join(
      MANAGED_FOLDERS[machine.platform] ?? '/etc/claude-code',
      'managed-settings.json',
    );
    const isOn = (file: string, key: string): boolean =>
      valueAt(machine.readJson(file), [key]) === true;
    const projectDecides = [SETTINGS, LOCAL_SETTINGS].some(
      (file) => valueAt(files.value(file), ['disableAllHooks']) !== undefined,
    );
    const askAdministrator = 'Ask whoever manages this machine.';

    return [
      hooked &&
        !projectDecides &&
        isOn(user, 'disableAllHooks') &&
        stopsHooks('disableAllHooks', user),
      ...['disableAllHooks', 'allowManagedHooksOnly'].map(
        (key) =>
          hooked && isOn(managed, key) && { ...stopsHooks(key, managed), repair: askAdministrator },
      ),
      isOn(managed, 'allowManagedPermissionRulesOnly') && {
        message: `\`allowManagedPermissionRulesOnly\` in ${managed} sets the project's rules aside.`,
        repair: askAdministrator,
      },
    ];
  },
};
