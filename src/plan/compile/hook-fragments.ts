import { listedNames } from '../../lib/text/wording.js';
import { itemsOf, tableOf, valueAt, type Value } from '../../files/documents/value.js';
import { nearestName } from '../../model/nearest-name.js';
import { HOOK_EVENTS, type NativeHook } from '../../model/policy.js';
import type { HookDialect, HookTable } from '../../harnesses/common/hooks/dialect.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Entry } from '../../harnesses/entry.js';
import type { Harness, Refusal } from '../../harnesses/harness.js';
import { HARNESSES } from '../../harnesses/registry.js';

/** A native hook's items, exactly as the policy gives them. */
export function fragmentEntries({ table }: HookDialect, { fragment }: NativeHook): Entry[] {
  if (!table) return [];
  return Object.entries(fragment).flatMap(([event, items]) =>
    itemsOf(items).map((value): Entry => ({
      shape: 'item',
      file: table.file,
      path: [...table.path, event],
      value,
    })),
  );
}

/** Why a native hook would never run, or would cost the harness the rest of its file. */
export function fragmentRefusal(
  { files }: Harness,
  dialect: HookDialect,
  hook: NativeHook,
): Refusal | undefined {
  const { table } = dialect;
  if (!table) {
    return {
      reason:
        'Its hooks are plugins, so it has no hook settings that `native` could be merged into.',
      repair: 'Give the hook an `event` and a `command` instead.',
    };
  }

  for (const event of unknownEvents(table, hook)) {
    const meant = meantEvent(dialect, table, event);
    if (meant === undefined) continue;
    const reason = `It has no \`${event}\` event. It has ${listedNames(table.events, 'and')}.`;
    return { reason, repair: `Write \`${meant}\`.` };
  }

  const spec = files.find(({ path }) => path === table.file);
  const alone = table.path.reduceRight<Value>(
    (inner, key) => tableOf([[String(key), inner]]),
    hook.fragment,
  );
  const [fault] = spec?.validate?.(alone, { file: table.file }) ?? [];
  if (fault) {
    return {
      reason: `${fault.message} With that in ${table.file}, it ${spec?.consequence}.`,
      repair: fault.repair,
    };
  }
  return spec?.hooks?.grouped ? idleGroup(hook) : undefined;
}

/** A harness may keep a file with such a group, and still runs nothing for it. */
function idleGroup({ fragment }: NativeHook): Refusal | undefined {
  const isIdle = (group: Value): boolean => {
    const handlers = itemsOf(valueAt(group, ['hooks']));
    return handlers.length === 0 || handlers.some(lacksCommand);
  };
  const [event] = Object.entries(fragment).find(([, groups]) => itemsOf(groups).some(isIdle)) ?? [];
  if (event === undefined) return undefined;
  return {
    reason: `An entry of \`${event}\` has nothing to run in a \`hooks\` list of its own.`,
    repair: 'Write it like `{ hooks = [{ type = "command", command = "sh done.sh" }] }`.',
  };
}

function lacksCommand(handler: Value): boolean {
  const type = valueAt(handler, ['type']) ?? 'command';
  return type === 'command' && typeof valueAt(handler, ['command']) !== 'string';
}

export function unknownEvents({ events }: HookTable, { fragment }: NativeHook): string[] {
  return Object.keys(fragment).filter((event) => !events.includes(event));
}

/**
 * The event that a slip of the pen, or another harness's name, stands for. Any other unknown name
 * may be an event that is newer than checkrein.
 */
export function meantEvent(
  dialect: HookDialect,
  table: HookTable,
  name: string,
): string | undefined {
  const portable = HOOK_EVENTS.find(
    (event) =>
      event === name ||
      HARNESSES.some(({ hooks }) => supported(hooks)?.events[event]?.name === name),
  );
  if (portable) return dialect.events[portable]?.name;

  const spellings = new Map(table.events.map((event) => [event.toLowerCase(), event]));
  const nearest = nearestName(name, [...spellings.keys()]) ?? '';
  return Math.abs(nearest.length - name.length) <= 2 ? spellings.get(nearest) : undefined;
}
