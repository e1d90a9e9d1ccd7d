import { itemsOf } from '../documents/value.js';
import { GUARD_FILE, GUARD_FOLDER } from '../guard/rules-file.js';
import type { Entry, FileEntry, ItemEntry } from '../harnesses/entry.js';
import type { GuardWiring } from '../harnesses/guard-wiring.js';
import type { HarnessId } from '../harnesses/ids.js';
import { readVendoredProgram } from '../workspace/bundled.js';
import { readDocument } from '../workspace/document.js';
import type { Workspace } from '../workspace/workspace.js';
import { guardedSupport, withGuardAdvice } from './guard-coverage.js';
import type { Compiled, CompileInput, Purpose, WantedEntry } from './model.js';
import { judgeVendored } from './released.js';
import { rulebookFor, rulesFile } from './rulebook.js';

/** Adds the guard to what the native rules achieve: its files, and the gaps that it closes. */
export function withGuard(input: CompileInput, native: Compiled): Compiled {
  const { policy, workspace } = input;
  const mode = policy.guard;
  const wirings = reachableWirings(input);
  const gaps = native.gaps.map((gap) => withGuardAdvice(gap, input));
  if (mode === 'off' || wirings.size === 0) return { ...native, gaps };

  const purpose: Purpose = {
    kind: 'guard',
    name: 'guard',
    origin: { file: policy.file, path: ['guard'] },
  };
  const wanted = (entry: Entry, harness?: HarnessId): WantedEntry => ({ entry, purpose, harness });
  const shared = [
    program(),
    rulesFile(rulebookFor(policy, native.coverage)),
    ...marks(workspace, wirings),
  ];
  const registrations = [...wirings].flatMap(([harness, { register }]) =>
    register({ mode, prefix: workspace.prefix, toRoot: '' }).map((entry) => wanted(entry, harness)),
  );

  return {
    ...native,
    entries: [...native.entries, ...shared.map((entry) => wanted(entry)), ...registrations],
    coverage: native.coverage.map((cell) => {
      const wiring = wirings.get(cell.harness);
      return wiring
        ? { ...cell, guarded: true, support: guardedSupport(cell, wiring, mode) }
        : cell;
    }),
    gaps: gaps.filter(({ kind, harness }) => kind !== 'rule' || !wirings.has(harness)),
    notes: [...native.notes, ...stepsLeft(workspace, wirings)],
  };
}

type Wirings = Map<HarnessId, GuardWiring>;

function reachableWirings({ setups, workspace }: CompileInput): Wirings {
  return new Map(
    setups.flatMap(({ active, harness: { id, guard } }) =>
      active && guard && !guard.unreachable?.(workspace.prefix) ? [[id, guard] as const] : [],
    ),
  );
}

function program(): FileEntry {
  const content = readVendoredProgram('guard.mjs');
  return { shape: 'file', file: GUARD_FILE, content, judge: judgeVendored('guard.mjs') };
}

/** Keeps the guard out of diffs, and away from a formatter, whose work would read as an edit. */
function marks(workspace: Workspace, wirings: Wirings): ItemEntry[] {
  const plugins = [...wirings.values()].filter(({ embeds }) => embeds).map(({ file }) => file);
  const lines = [
    ['.gitattributes', `${GUARD_FILE} linguist-generated=true -diff`],
    ...[`${GUARD_FOLDER}/`, ...plugins].map((path) => ['.prettierignore', path] as const),
  ] as const;

  // They are a courtesy. Once the guard is there, a team may drop them without a finding.
  const isNew = workspace.kind(GUARD_FILE) === undefined;
  return lines.flatMap(([file, value]) => {
    const read = readDocument(workspace, file, 'lines');
    const isThere = read.status === 'read' && itemsOf(read.content.value).includes(value);
    const isWanted = isThere || (isNew && read.status !== 'refused');
    return isWanted ? [{ shape: 'item', file, path: [], value, auxiliary: true }] : [];
  });
}

/** Said when a harness first gets the guard. `doctor` tells each teammate later on. */
function stepsLeft(workspace: Workspace, wirings: Wirings): string[] {
  return [...wirings.values()].flatMap(({ file, step }) => {
    const read = workspace.text(file);
    const isRegistered = read.status === 'read' && read.content.includes(GUARD_FILE);
    return step && !isRegistered ? [step] : [];
  });
}
