import {
  canonical,
  isTable,
  itemsOf,
  pairsOf,
  valueAt,
  type Value,
} from '../../../files/documents/value.js';
import { fingerprint } from '../../../files/workspace/fingerprint.js';
import { GUARD_FILE } from '../../../guard/rules-file.js';
import type { ConfigFile } from '../../config-file.js';
import type { HookLayout } from './reading.js';

const MARK = /checkrein-hook-[0-9a-f]{12}/;
const COMMAND_KEYS = ['command', 'bash'];

/** Part of commands that users have trusted, so a change would void that trust. */
export function markOf(hookName: string): string {
  return `checkrein-hook-${fingerprint(hookName).slice(0, 12)}`;
}

/** What shows that checkrein wrote a handler or a group, however it has been edited since. */
export function signatureIn(item: Value): string | undefined {
  const text = canonical(item);
  return MARK.exec(text)?.[0] ?? (text.includes(GUARD_FILE) ? 'guard' : undefined);
}

/** Every command in a piece of a hook table, however the harness nests them. */
export function commandsIn(value: Value | undefined): string[] {
  return [
    ...itemsOf(value).flatMap(commandsIn),
    ...pairsOf(value).flatMap(([key, item]) =>
      COMMAND_KEYS.includes(key) && typeof item === 'string' ? [item] : commandsIn(item),
    ),
  ];
}

/**
 * For `ConfigFile.identify`. A native fragment bears no mark, so it is known by what it runs and
 * when: anything less could take one of the team's own hooks for it.
 */
export function identifyHook(item: Value): string | undefined {
  return signatureIn(item) ?? matcherAndCommands(item);
}

function matcherAndCommands(item: Value): string | undefined {
  const commands = commandsIn(item);
  if (commands.length === 0) return undefined;
  return canonical([valueAt(item, ['matcher']) ?? null, commands]);
}

/** People, and Claude Code's own menu, add a handler to whichever group has the right matcher. */
const splitGroup: ConfigFile['split'] = (group) => {
  const handlers = itemsOf(valueAt(group, ['hooks']));
  const ours = handlers.filter((handler) => signatureIn(handler) !== undefined);
  if (!isTable(group) || ours.length === 0 || ours.length === handlers.length) return undefined;

  const theirs = handlers.filter((handler) => signatureIn(handler) === undefined);
  return { ours: { ...group, hooks: ours }, theirs: { ...group, hooks: theirs } };
};

type HookFile = Pick<ConfigFile, 'hooks' | 'identify' | 'split'>;

/** For a file that lists its hooks in groups. */
export function groupedHooks(layout: Partial<HookLayout> = {}): HookFile {
  const hooks = { path: ['hooks'], grouped: true, ...layout };
  return { hooks, identify: identifyHook, split: splitGroup };
}

/** For a file in which each item of an event's list is a handler. */
export function flatHooks(gate?: HookLayout['gate']): HookFile {
  return { hooks: { path: ['hooks'], grouped: false, gate }, identify: identifyHook };
}
