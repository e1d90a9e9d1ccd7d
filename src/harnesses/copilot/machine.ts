import { join } from 'node:path';
import { itemsOf, valueAt } from '../../files/documents/value.js';
import {
  folderFrom,
  holdsProject,
  stopsHooks,
  userTable,
  type LocalSetup,
  type Machine,
  type UserTable,
} from '../common/machine.js';

const folder = (machine: Machine): string => folderFrom(machine, 'COPILOT_HOME', '.copilot');

export const localSetup: LocalSetup = {
  programs: ['copilot'],
  folder,

  obstacles({ machine, hooked }) {
    const files = ['config.json', 'settings.json'].map((name) => join(folder(machine), name));
    const isTrusted =
      machine.env.COPILOT_ALLOW_ALL === 'true' ||
      files
        .flatMap((file) => itemsOf(valueAt(machine.readJson(file), ['trustedFolders'])))
        .some((path) => typeof path === 'string' && holdsProject(path, machine));

    return [
      !isTrusted && {
        message:
          "Copilot CLI does not trust this folder, so with -p it runs none of the project's hooks, and gives no warning.",
        repair: 'Start `copilot` here, trust the folder and let it remember that.',
      },
      ...files.map(
        (file) =>
          hooked &&
          valueAt(machine.readJson(file), ['disableAllHooks']) === true &&
          stopsHooks('disableAllHooks', file),
      ),
    ];
  },
};

export function userServers(machine: Machine): UserTable[] {
  return [userTable(join(folder(machine), 'mcp-config.json'), 'mcpServers')];
}
