import { dirname, join } from 'node:path';
import { canonical, pairsOf, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import {
  folderFrom,
  holdsProject,
  stopsHooks,
  userTable,
  type LocalSetup,
  type Machine,
  type UserTable,
} from '../common/machine.js';
import { SETTINGS } from './files.js';

const folder = (machine: Machine): string =>
  join(folderFrom(machine, 'GEMINI_CLI_HOME', ''), '.gemini');

export const localSetup: LocalSetup = {
  programs: ['gemini'],
  folder,

  obstacles({ machine, files, hooked }) {
    const file = join(folder(machine), 'settings.json');
    const settings = machine.readJson(file);
    const isOff =
      valueAt(settings, ['hooksConfig', 'enabled']) === false &&
      valueAt(files.value(SETTINGS), ['hooksConfig', 'enabled']) === undefined;
    const isDisabled = stringsOf(valueAt(settings, ['hooksConfig', 'disabled'])).some(
      (name) =>
        name.startsWith('checkrein-') && canonical(files.value(SETTINGS)).includes(`"${name}"`),
    );

    return [
      !isTrusted(machine, settings) && {
        message:
          "Gemini CLI does not trust this folder, so it ignores the project's settings, rules and hooks.",
        repair:
          'Start `gemini` here and trust the folder, or change the choice under /permissions.',
      },
      hooked && isOff && stopsHooks('hooksConfig.enabled', file),
      hooked && isDisabled && stopsHooks('hooksConfig.disabled', file),
    ];
  },
};

function isTrusted(machine: Machine, settings: Value | undefined): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_RESTRICTED_MODE: restricted } = machine.env;
  if (restricted === 'true' || forced === 'false') return false;
  if (forced === 'true' || valueAt(settings, ['security', 'folderTrust', 'enabled']) === false)
    return true;

  const file =
    machine.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(folder(machine), 'trustedFolders.json');
  const [nearest] = pairsOf(machine.readJson(file))
    .filter(([path, level]) =>
      holdsProject(level === 'TRUST_PARENT' ? dirname(path) : path, machine),
    )
    .toSorted(([one], [other]) => other.length - one.length);
  return nearest?.[1] === 'TRUST_FOLDER' || nearest?.[1] === 'TRUST_PARENT';
}

export function userServers(machine: Machine): UserTable[] {
  return [userTable(join(folder(machine), 'settings.json'), 'mcpServers')];
}
