import { compileContracts, contractServers } from './contracts.js';
import { withGuard } from './guard.js';
import { compileHooks } from './hooks.js';
import type { Compiled, CompileInput } from './model.js';
import { withPresets } from './presets.js';
import { compileRules } from './rules.js';
import { compileServers } from './servers.js';
import { compileSkills } from './skills.js';
import { compileLockdown, compileMask } from './protections.js';

/** One kind of capability. It sees what those before it have compiled. */
type PartCompiler = (input: CompileInput, earlier: Compiled) => Partial<Compiled>;

const PARTS: PartCompiler[] = [
  (input) => compileServers(input, [...input.policy.servers, ...contractServers(input)]),
  compileRules,
  compileMask,
  compileLockdown,
  compileContracts,
  compileHooks,
  compileSkills,
];

export function nothingCompiled(): Compiled {
  return {
    entries: [],
    servers: [],
    provisions: [],
    coverage: [],
    protections: [],
    gaps: [],
    notes: [],
    standingNotes: [],
  };
}

export function compile(input: CompileInput): Compiled {
  const native = PARTS.reduce(
    (earlier, part) => joinCompiled(earlier, [part(input, earlier)]),
    nothingCompiled(),
  );
  return withPresets(input, withGuard(input, native));
}

export function joinCompiled(first: Compiled, others: Partial<Compiled>[]): Compiled {
  return {
    entries: first.entries.concat(...others.map(({ entries = [] }) => entries)),
    servers: first.servers.concat(...others.map(({ servers = [] }) => servers)),
    provisions: first.provisions.concat(...others.map(({ provisions = [] }) => provisions)),
    coverage: first.coverage.concat(...others.map(({ coverage = [] }) => coverage)),
    protections: first.protections.concat(...others.map(({ protections = [] }) => protections)),
    gaps: first.gaps.concat(...others.map(({ gaps = [] }) => gaps)),
    notes: first.notes.concat(...others.map(({ notes = [] }) => notes)),
    standingNotes: first.standingNotes.concat(...others.map((part) => part.standingNotes ?? [])),
  };
}
