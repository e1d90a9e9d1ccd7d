import { posix } from 'node:path';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { POLICY_FILE } from '../../model/policy.js';
import type { Rulebook } from '../../guard/model.js';
import {
  guardedSupport,
  reachableGuard,
  seesCallsOf,
  type GuardWiring,
} from '../../harnesses/common/guard.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Entry } from '../../harnesses/entry.js';
import { HARNESS } from '../../harnesses/registry.js';
import { isRegistered } from './guard-in-place.js';
import type { Compiled, CompileInput, Gap, Purpose, RuleCoverage, WantedEntry } from './model.js';
import { registeringFiles, rulebookFor, rulesFile } from './rulebook.js';
import { vendoredEntries } from './vendored.js';

const GUARD_IMPOSED =
  '`guard = "if-available"` has no effect here, as a policy that this one includes requires the guard. On a machine with no Node every call is refused, so each teammate needs Node.js 20 or later, from https://nodejs.org.';

/** Adds the guard to what the native rules achieve: its files, and the gaps that it closes. */
export function withGuard(input: CompileInput, native: Compiled): Compiled {
  const { policy, workspace } = input;
  const mode = policy.guard;
  const wirings = reachableWirings(input);
  const subjects = new Map(policy.rules.map(({ name, subject }) => [name, subject]));
  /** The wiring that would see the calls of a rule which has a gap. */
  const remedyFor = ({ kind, name, harness }: Gap): GuardWiring | undefined => {
    const wiring = supported(HARNESS[harness].guard);
    const subject = kind === 'rule' ? subjects.get(name) : undefined;
    return subject && wiring && seesCallsOf(wiring, subject) ? wiring : undefined;
  };
  const gaps = native.gaps
    .filter((gap) => mode === 'off' || !wirings.has(gap.harness) || !remedyFor(gap))
    .map((gap) => withGuardAdvice(gap, remedyFor(gap), input));
  if (mode === 'off' || wirings.size === 0) return { ...native, gaps };

  const purpose: Purpose = {
    kind: 'guard',
    name: 'guard',
    origin: { file: policy.file, path: ['guard'] },
  };
  const wanted = (entry: Entry, harness?: HarnessId): WantedEntry => ({ entry, purpose, harness });
  const plugins = [...wirings.values()]
    .filter(({ embeds }) => embeds)
    .flatMap((wiring) => registeringFiles(wiring, policy));
  const shared = [
    ...vendoredEntries(workspace, 'guard.mjs', plugins),
    rulesFile(withLinkTargets(rulebookFor(policy, native.coverage), workspace)),
  ];
  const registrations = [...wirings].flatMap(([harness, wiring]) =>
    wiring
      .register({ mode, prefix: workspace.prefix, toRoot: input.toRoot })
      .map((entry) => wanted({ ...entry, signed: true }, harness)),
  );

  return {
    ...native,
    entries: [...native.entries, ...shared.map((entry) => wanted(entry)), ...registrations],
    coverage: native.coverage.map((cell): RuleCoverage => {
      const { rule, harness } = cell;
      const wiring = wirings.get(harness);
      const support = wiring && guardedSupport(cell, wiring, mode);
      const alsoNative = cell.support.level !== 'unsupported';
      return support ? { rule, harness, support, guarded: true, alsoNative } : cell;
    }),
    gaps,
    notes: [
      ...native.notes,
      ...(policy.isGuardImposed ? [GUARD_IMPOSED] : []),
      ...stepsLeft(workspace, wirings),
    ],
  };
}

type Wirings = Map<HarnessId, GuardWiring>;

function reachableWirings({ setups, workspace }: CompileInput): Wirings {
  return new Map(
    setups.flatMap(({ active, harness }) => {
      const guard = supported(reachableGuard(harness, workspace.prefix));
      return active && guard ? [[harness.id, guard] as const] : [];
    }),
  );
}

/** With `.claude -> .agents`, the settings can be edited under either name. */
function withLinkTargets(rulebook: Rulebook, workspace: Workspace): Rulebook {
  // Personal files are not committed, so only their folders may decide what is written.
  const targets = rulebook.protectedPaths.flatMap((path) => {
    const folder = workspace.realPath(posix.dirname(path));
    const real = path.includes('.local.')
      ? folder && posix.join(folder, posix.basename(path))
      : workspace.realPath(path);
    return real ? [real] : [];
  });
  return {
    ...rulebook,
    protectedPaths: [...new Set([...rulebook.protectedPaths, ...targets])].sort(),
  };
}

/** Said when a harness first gets the guard. `doctor` tells each teammate later on. */
function stepsLeft(workspace: Workspace, wirings: Wirings): string[] {
  return [...wirings.values()].flatMap((wiring) =>
    wiring.step && !isRegistered(workspace, wiring) ? [wiring.step] : [],
  );
}

/** Says of a rule's gap that the guard would close it, or why it cannot. */
function withGuardAdvice(
  gap: Gap,
  guard: GuardWiring | undefined,
  { policy, workspace }: CompileInput,
): Gap {
  if (!guard || policy.file !== POLICY_FILE) return gap;

  const unreachable = guard.unreachable?.(workspace.prefix);
  if (unreachable) return { ...gap, reason: `${gap.reason} ${unreachable}` };
  if (policy.guard !== 'off') return { ...gap, isClosedBySync: true };
  return {
    ...gap,
    repair: `Set \`guard = true\` in ${POLICY_FILE}, which adds a hook that enforces it.`,
  };
}
