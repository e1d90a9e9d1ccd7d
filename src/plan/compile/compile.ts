import { compileContracts, contractServers } from './contracts.js';
import { withGuard } from './guard.js';
import { compileHooks } from './hooks.js';
import type { Compiled, CompileInput } from './model.js';
import { withPresets } from './presets.js';
import { compileRules } from './rules.js';
import { compileServers } from './servers.js';
import { compileSkills } from './skills.js';
import { compileProtections } from './protections.js';

/** One kind of capability. It sees what those before it have compiled. */
type PartCompiler = (input: CompileInput, earlier: Compiled) => Partial<Compiled>;

const PARTS: PartCompiler[] = [
  (input) => compileServers(input, [...input.policy.servers, ...contractServers(input)]),
  compileRules,
  compileProtections,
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
  };
}

export function compile(input: CompileInput): Compiled {
  const native = PARTS.reduce(
    (earlier, part) => joinCompiled(earlier, part(input, earlier)),
    nothingCompiled(),
  );
  return withPresets(input, withGuard(input, native));
}

export function joinCompiled(first: Compiled, second: Partial<Compiled>): Compiled {
  return {
    entries: first.entries.concat(second.entries ?? []),
    servers: first.servers.concat(second.servers ?? []),
    provisions: first.provisions.concat(second.provisions ?? []),
    coverage: first.coverage.concat(second.coverage ?? []),
    protections: first.protections.concat(second.protections ?? []),
    gaps: first.gaps.concat(second.gaps ?? []),
    notes: first.notes.concat(second.notes ?? []),
  };
}
