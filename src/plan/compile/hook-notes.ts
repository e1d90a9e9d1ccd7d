import { groupBy } from '../../lib/collections/group-by.js';
import { listed } from '../../lib/text/plural.js';
import { listedNames } from '../../lib/text/wording.js';
import { canonical, type Value } from '../../files/documents/value.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { Hook, NativeHook } from '../../model/policy.js';
import type { HookDialect } from '../../harnesses/common/hooks/dialect.js';
import { commandsIn } from '../../harnesses/common/hooks/identity.js';
import { nativeHooks } from '../../harnesses/common/hooks/reading.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Entry, ItemEntry, KeyEntry } from '../../harnesses/entry.js';
import { unknownEvents } from './hook-fragments.js';
import { absentPath } from './hook-scripts.js';
import type { CompileInput, Setup, StandingNote } from './model.js';

/** One hook in one harness. */
export interface PlacedHook {
  hook: Hook;
  setup: Setup;
  dialect: HookDialect;
  entries: Entry[];
}

/** What `sync` says of hooks: the grant, where it falls short or reaches further, and the steps left. */
export function hookNotes(input: CompileInput, placed: PlacedHook[]): string[] {
  const surveyed = [...groupBy(placed, ({ setup }) => setup).values()].flatMap((own) => {
    const listing = listingOf(own[0]);
    return own.map((one) => ({ ...one, listing }));
  });
  const fresh = surveyed.filter(
    ({ entries, listing }) => !entries.every((entry) => isThere(input, listing, entry)),
  );
  return [
    ...[...groupBy(fresh, ({ hook }) => hook).values()].flatMap((same) => grantNotes(input, same)),
    ...surveyed.flatMap((one) => secondCopy(one, one.listing)),
    ...new Set(fresh.flatMap(({ dialect }) => dialect.step ?? [])),
  ];
}

export function standingHookNotes(input: CompileInput, placed: PlacedHook[]): StandingNote[] {
  return [...absenceNotes(input, placed), ...twinNotes(placed)];
}

function grantNotes(input: CompileInput, same: [PlacedHook, ...PlacedHook[]]): string[] {
  const [{ hook, setup, dialect }] = same;
  const when = hook.kind === 'native' ? Object.keys(hook.fragment) : [hook.event];
  const grant = `${namesOf(same)} will run the hook \`${hook.name}\` at ${listedNames(when, 'and')}, without asking.`;
  if (hook.kind === 'native') return [grant, ...fragmentNotes(input, setup, dialect, hook)];

  const byCaveat = groupBy(
    same,
    ({ dialect }) =>
      dialect.events[hook.event]?.caveat ??
      (hook.event === 'pre_tool_use' ? dialect.inPowerShell : undefined),
  );
  const caveats = [...byCaveat].flatMap(([caveat, alike]) =>
    caveat ? [`\`${hook.event}\` in ${namesOf(alike)}: ${caveat}`] : [],
  );
  return [grant, ...caveats];
}

function namesOf(placed: PlacedHook[]): string {
  return listed(placed.map(({ setup }) => setup.harness.name));
}

function fragmentNotes(
  { setups }: CompileInput,
  { harness }: Setup,
  { table }: HookDialect,
  hook: NativeHook,
): string[] {
  const guests = setups
    .filter(
      (other) => other.active && supported(other.harness.hooks)?.borrows?.from.includes(harness.id),
    )
    .map((other) => other.harness.name);
  const unknown = table ? unknownEvents(table, hook) : [];
  return [
    guests.length > 0 &&
      `${listed(guests)} can read ${table?.file} too, and may also run \`${hook.name}\`.`,
    unknown.length > 0 &&
      `checkrein knows no event ${listedNames(unknown, 'or')} in ${harness.name}. Make sure that \`${hook.name}\` runs.`,
  ].filter((note) => note !== false);
}

/** A team that moves a hook into the policy still has the one that it wrote by hand. */
function secondCopy(
  { hook, dialect, entries: [entry] }: PlacedHook,
  { commands }: HookListing,
): string[] {
  if (hook.kind === 'native' || entry?.shape !== 'item') return [];
  const tuffWrapper = `sh ${dialect.tuffFolder}/${hook.name}/run.sh`;
  if (![hook.command, tuffWrapper].some((command) => commands.has(keyIn(entry, command))))
    return [];
  return [
    `${entry.file} has a hook of its own that runs what \`${hook.name}\` runs. Remove it, or that runs twice.`,
  ];
}

function absenceNotes({ workspace, toRoot }: CompileInput, placed: PlacedHook[]): StandingNote[] {
  if (toRoot !== '') return [];
  const planned = new Set(placed.flatMap(({ entries }) => entries.map(({ file }) => file)));
  return [...new Set(placed.map(({ hook }) => hook))].flatMap((hook) => {
    const path = hook.kind === 'portable' ? absentPath(workspace, hook) : undefined;
    if (path === undefined || planned.has(path)) return [];
    const text = `The hook \`${hook.name}\` fails until the project has \`${path}\`.`;
    return { text, kind: 'hook', names: [hook.name] };
  });
}

/** `stop` and `before_finish` are one event in most harnesses. */
function twinNotes(placed: PlacedHook[]): StandingNote[] {
  const byEffect = groupBy(placed, ({ hook, dialect, setup: { harness } }) => {
    if (hook.kind === 'native') return canonical([harness.id, hook.name]);
    const event = dialect.events[hook.event]?.name ?? null;
    return canonical([harness.id, event, hook.command, hook.directory ?? null]);
  });
  return [...byEffect.values()]
    .filter((twins) => twins.length > 1)
    .map((twins) => {
      const names = twins.map(({ hook }) => hook.name);
      const text = `The hooks ${listedNames(names, 'and')} run the same command at the same moment. Keep one, or it runs for each.`;
      return { text, kind: 'hook', names };
    });
}

function isThere({ workspace }: CompileInput, list: HookListing, entry: Entry): boolean {
  if (entry.shape !== 'file') return list.items.has(keyIn(entry, entry.value));
  const read = workspace.bytes(entry.file);
  return read.status === 'read' && fingerprint(read.content) === fingerprint(entry.content);
}

/** What a harness's hook table holds now, each thing with its event. */
interface HookListing {
  items: Set<string>;
  commands: Set<string>;
}

function keyIn({ path }: ItemEntry | KeyEntry, part: Value): string {
  return canonical([String(path.at(-1)), part]);
}

function listingOf({ dialect, setup: { files } }: PlacedHook): HookListing {
  const file = files.all.find(({ path }) => path === dialect.table?.file);
  const hooks = nativeHooks(files).filter(({ at }) => at.file === file?.path);
  const keys = (partsOf: (item: Value) => Value[]): Set<string> =>
    new Set(
      hooks.flatMap(({ event, item }) => partsOf(item).map((part) => canonical([event, part]))),
    );
  return {
    items: keys((item) => [file?.spec.split?.(item)?.ours ?? item]),
    commands: keys(commandsIn),
  };
}
