import { join } from 'node:path';
import { valueAt } from '../../files/documents/value.js';
import {
  folderFrom,
  stopsHooks,
  userTable,
  type LocalSetup,
  type Machine,
  type UserTable,
} from '../common/machine.js';
import { CONFIG } from './files.js';
import { untrustedHooks } from './hook-trust.js';

const folder = (machine: Machine): string => folderFrom(machine, 'CODEX_HOME', '.codex');

export const localSetup: LocalSetup = {
  programs: ['codex'],
  folder,

  obstacles(context) {
    const { machine, files, hooked } = context;
    const file = join(folder(machine), 'config.toml');
    const config = machine.read(file, 'toml');
    // The project's own entry comes before that of its git root.
    const [trust] = machine.projectNames.flatMap(
      (name) => valueAt(config, ['projects', name, 'trust_level']) ?? [],
    );
    const hooksOn =
      valueAt(files.value(CONFIG), ['features', 'hooks']) ?? valueAt(config, ['features', 'hooks']);
    const isOffForUser = hooksOn === false && valueAt(config, ['features', 'hooks']) === false;

    return [
      trust !== 'trusted' && {
        message:
          'Codex does not trust this project, so it loads none of its rules, servers or hooks.',
        repair: 'Start `codex` here and trust the folder.',
      },
      hooked && isOffForUser && stopsHooks('features.hooks', file),
      ...(hooked ? untrustedHooks(config, context) : []),
    ];
  },
};

export function userServers(machine: Machine): UserTable[] {
  return [userTable(join(folder(machine), 'config.toml'), 'mcp_servers')];
}
