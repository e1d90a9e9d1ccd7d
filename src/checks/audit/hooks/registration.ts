import { distance } from 'fastest-levenshtein';
import { isTable, itemsOf, pairsOf, valueAt, type Value } from '../../../files/documents/value.js';
import { deadRule, type Flaw } from '../../../harnesses/common/audit/model.js';
import type { HookDialect } from '../../../harnesses/common/hooks/dialect.js';
import { matcherFault } from '../../../harnesses/common/hooks/matchers.js';
import type { ListedHook } from '../../../harnesses/common/hooks/reading.js';
import { below, keyName } from '../../../harnesses/common/validation.js';
import type { LoadedFile } from '../../../harnesses/config-file.js';
import type { HookEvent } from '../../../model/policy.js';
import { meantEvent } from '../../../plan/compile/hook-fragments.js';

// Why a hook that is written down is never called.

/** Other harnesses' events, and first guesses, that have a portable counterpart. */
const KINDRED: [RegExp, HookEvent][] = [
  [
    /^(?:(?:pre|before)tool(?:use|call|execution)?|before(?:shell|mcp)execution|beforereadfile)$/,
    'pre_tool_use',
  ],
  [
    /^(?:(?:post|after)tool(?:use|call|execution)?|after(?:shell|mcp)execution|afterfileedit)$/,
    'post_tool_use',
  ],
];

/** The harness's own name for an event that it does not know by this one. */
function eventMeantBy(name: string, dialect: HookDialect): string | undefined {
  const { table, runtime, events } = dialect;
  if (!table || runtime?.translatesEvents || table.events.includes(name)) return undefined;
  const bare = name.toLowerCase().replace(/[_-]/g, '');
  const slip = table.events.find((event) => distance(event.toLowerCase(), bare) <= bare.length / 6);
  const kindred = KINDRED.find(([names]) => names.test(bare))?.[1];
  const portable = meantEvent(dialect, { ...table, events: [] }, name);
  return slip ?? (kindred && events[kindred]?.name) ?? portable;
}

export function misnamedEvent({ event, at }: ListedHook, dialect: HookDialect): Flaw | undefined {
  const meant = eventMeantBy(event, dialect);
  if (meant === undefined) return undefined;
  return {
    at: { file: at.file, path: at.path?.slice(0, -1) },
    message: `There is no \`${event}\` event, so these hooks never run.`,
    repair: `Write \`${meant}\`.`,
  };
}

export function skippedEntry(
  { item, at, event }: ListedHook,
  dialect: HookDialect,
): Flaw | undefined {
  const { runtime, table } = dialect;
  const [problem] = table?.events.includes(event) ? (runtime?.entry?.(item, at) ?? []) : [];
  if (!problem) return undefined;
  const outcome = runtime?.gates.includes(event) ? ', and every call runs unchecked' : '';
  const isFlat = problem.at === at && valueAt(item, ['command']) !== undefined;
  return {
    at: problem.at,
    message: `${problem.message} The hook is therefore skipped${outcome}.`,
    repair: isFlat
      ? 'Write it like `{ "hooks": [{ "type": "command", "command": "…" }] }`.'
      : problem.repair,
  };
}

export function idleMatcher(
  { event, matcher, at }: ListedHook,
  { runtime }: HookDialect,
  servers: ReadonlySet<string>,
): Flaw[] {
  const matching = runtime?.matching?.(event);
  if (!matching || matcher === undefined) return [];
  return deadRule(matcher || '""', below(at, 'matcher'), matcherFault(matcher, matching, servers));
}

/** Hooks that stand beside the file's hook table, where they belong in it. */
export function misplacedHooks(
  { path: file, spec, document }: LoadedFile,
  dialect: HookDialect,
): Flaw[] {
  const [home] = spec.hooks?.path ?? [];
  if (home === undefined) return [];
  const isEvent = (key: string, value: Value): boolean =>
    itemsOf(value).some(isTable) &&
    (dialect.table?.events.includes(key) === true || eventMeantBy(key, dialect) !== undefined);

  return pairsOf(document?.value).flatMap(([key, value]) => {
    const isTheTable =
      key !== home && /^hooks?$/i.test(key) && pairsOf(value).some((pair) => isEvent(...pair));
    if (!isTheTable && !isEvent(key, value)) return [];
    return {
      at: { file, path: [key] },
      message: `${keyName([key])} is not read at the top level, so its hooks never run.`,
      repair: isTheTable ? `Write \`${home}\`.` : `Move it under \`${home}\`.`,
    };
  });
}
