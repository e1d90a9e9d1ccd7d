import { join } from 'node:path';
import { canonical, itemsOf, valueAt, type Value } from '../../documents/value.js';
import { GUARD_FILE } from '../../guard/rules-file.js';
import { fingerprint } from '../../workspace/fingerprint.js';
import { stopsGuard, type LocalContext, type LocalSetup, type Obstacle } from '../local-setup.js';
import { folderFrom, type Machine } from '../user-servers.js';
import { CONFIG, HOOKS } from './files.js';

const folder = (machine: Machine): string => folderFrom(machine, 'CODEX_HOME', '.codex');

export const localSetup: LocalSetup = {
  programs: ['codex'],
  folder,

  obstacles(context) {
    const { machine, files, guarded } = context;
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
      guarded && isOffForUser && stopsGuard('features.hooks', file),
      guarded && hookTrust(config, context),
    ];
  },
};

function hookTrust(config: Value | undefined, { machine, files }: LocalContext): Obstacle | false {
  const groups = itemsOf(valueAt(files.value(HOOKS), ['hooks', 'PreToolUse']));
  const at = groups.findIndex((group) => canonical(group).includes(GUARD_FILE));
  if (at < 0) return false;

  const states = machine.projectNames.map((name) =>
    valueAt(config, ['hooks', 'state', `${join(name, HOOKS)}:pre_tool_use:${at}:0`]),
  );
  const hashes = states.flatMap((state) => valueAt(state, ['trusted_hash']) ?? []);
  const review = 'Start `codex` here, and approve the hook under /hooks.';
  if (states.some((state) => valueAt(state, ['enabled']) === false)) {
    return {
      message: 'You have switched the guard off in Codex.',
      repair: 'Start `codex` here, and switch the hook on under /hooks.',
    };
  }
  if (hashes.length === 0) {
    return {
      message: 'You have not trusted the guard in Codex, which skips it without a word.',
      repair: review,
    };
  }
  return (
    !hashes.includes(trustedHash(groups[at], machine.platform)) && {
      message: 'The hook in this place has changed since you trusted it, so Codex skips the guard.',
      repair: review,
    }
  );
}

/** What Codex stores when a user trusts the first hook of a group. */
function trustedHash(group: Value | undefined, platform: string): string {
  const field = (name: string): Value => valueAt(group, ['hooks', 0, name]) ?? null;
  const command = field(platform === 'win32' ? 'commandWindows' : 'command');
  const identity = {
    event_name: 'pre_tool_use',
    matcher: valueAt(group, ['matcher']) ?? null,
    hooks: [{ type: 'command', command, timeout: field('timeout'), async: false }],
  };
  return `sha256:${fingerprint(canonical(identity))}`;
}
