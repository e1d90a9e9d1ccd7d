import { reachableGuard, type GuardWiring } from '../../harnesses/common/guard.js';
import { BY_NAME_ONLY } from '../../harnesses/common/protections.js';
import type { CompiledRule } from '../../harnesses/common/rules/dialect.js';
import { enforcedBy, unenforced } from '../../harnesses/common/rules/support.js';
import { isUnsupported, supported, type Unsupported } from '../../harnesses/common/unsupported.js';
import { POLICY_FILE } from '../../model/policy.js';
import { lockdownRow, MASK_ROW, type LockdownSetting } from '../../model/protections.js';
import type { Compiled, CompileInput, Purpose, Setup } from './model.js';

const PAST_ANY_MASK =
  'A value that a program transforms or sends somewhere itself gets past it, as does a file that the user attaches.';

/** Whether a harness's hook is told enough to hold each setting. */
const GUARD_HOLDS: Record<LockdownSetting, (wiring: GuardWiring) => boolean> = {
  sandbox: () => false,
  no_bypass: ({ seesBypass = false }) => seesBypass,
  only_declared_servers: ({ sees }) => sees.mcp === true,
};

const GUARD_LIMITS: Record<LockdownSetting, string[]> = {
  sandbox: [],
  no_bypass: ['Such a session starts, and the guard refuses each of its calls while hooks run.'],
  only_declared_servers: [
    'Another server still starts, and the guard refuses its tools while hooks run.',
    BY_NAME_ONLY,
  ],
};

/** One protection in one harness. */
interface Protection {
  name: string;
  purpose: Purpose;
  outcome: (CompiledRule & { guarded: boolean }) | Unsupported;
  /** What would close its gap. */
  repair?: string;
}

type Protected = Pick<Compiled, 'entries' | 'protections' | 'gaps'>;

export function compileMask(input: CompileInput): Partial<Compiled> {
  const { mask: origin } = input.policy.protections;
  if (!origin) return {};
  // The hooks that mask are the guard's own, and come and go with it.
  const purpose: Purpose = { kind: 'guard', name: 'guard', origin };
  const compiled = compileEach(input, (setup) => [
    { name: MASK_ROW, purpose, outcome: masking(input, setup) },
  ]);

  // `init` switches masking on for every team. It is a gap only when no listed harness has it.
  const masksNowhere = input.toRoot === '' && !compiled.protections.some(({ guarded }) => guarded);
  return masksNowhere ? compiled : { ...compiled, gaps: [] };
}

export function compileLockdown(input: CompileInput, earlier: Compiled): Partial<Compiled> {
  return compileEach(input, (setup) =>
    Array.from(input.policy.protections.lockdown, ([setting, origin]) => {
      const name = lockdownRow(setting);
      const purpose: Purpose = { kind: 'rule', name, origin };
      return { name, purpose, ...lockedDown(setting, input, setup, earlier) };
    }),
  );
}

/** Protections in each listed harness. Like a rule, each may be a gap. */
function compileEach(
  { setups }: CompileInput,
  protectionsOf: (setup: Setup) => Protection[],
): Protected {
  const compiled: Protected = { entries: [], protections: [], gaps: [] };
  for (const setup of setups.filter(({ active }) => active)) {
    const harness = setup.harness.id;
    for (const { name, purpose, outcome, repair } of protectionsOf(setup)) {
      if (isUnsupported(outcome)) {
        const reason = outcome.unsupported;
        compiled.protections.push({ name, harness, support: unenforced(reason), guarded: false });
        compiled.gaps.push({ kind: 'rule', name, harness, reason, repair, origin: purpose.origin });
        continue;
      }
      const { entries, ...cell } = outcome;
      compiled.protections.push({ name, harness, ...cell });
      for (const entry of entries) compiled.entries.push({ entry, purpose, harness });
    }
  }
  return compiled;
}

function masking(input: CompileInput, setup: Setup): Protection['outcome'] {
  const { policy, workspace, toRoot } = input;
  const guard = reachableGuard(setup.harness, input.workspace.prefix);
  if (isUnsupported(guard)) return guard;
  if (isUnsupported(guard.mask)) return guard.mask;

  const mode = policy.guard === 'if-available' ? policy.guard : 'required';
  const { file, caveats } = guard.mask;
  const entries = guard.mask.register({ mode, prefix: workspace.prefix, toRoot });
  return {
    guarded: true,
    entries: entries.map((entry) => ({ ...entry, signed: true })),
    support: enforcedBy(
      `the guard, through ${file}`,
      PAST_ANY_MASK,
      ...caveats,
      mode === 'if-available' && !guard.embeds && 'On a machine with no Node, nothing is hidden.',
    ),
  };
}

function lockedDown(
  setting: LockdownSetting,
  input: CompileInput,
  setup: Setup,
  earlier: Compiled,
): Pick<Protection, 'outcome' | 'repair'> {
  const { harness, files } = setup;
  const given = earlier.servers.filter((wanted) => wanted.harness === harness.id);
  const form = harness.lockdown[setting];
  const servers = given.map(({ server }) => server.name);
  const native = isUnsupported(form) ? form : form({ files, servers });
  if (!isUnsupported(native)) return { outcome: { ...native, guarded: false } };

  const guard = supported(reachableGuard(setup.harness, input.workspace.prefix));
  if (!guard || !GUARD_HOLDS[setting](guard)) return { outcome: native };
  if (input.policy.guard === 'off') {
    const repair = `Set \`guard = true\` in ${POLICY_FILE}, which adds a hook that enforces it.`;
    return { outcome: native, repair };
  }
  const support = enforcedBy(`the guard, through ${guard.file}`, ...GUARD_LIMITS[setting]);
  return { outcome: { support, entries: [], guarded: true } };
}
