import type { GuardRule, Rulebook } from '../guard/model.js';
import { GUARD_FOLDER } from '../guard/rules-file.js';
import { HARNESS } from '../harnesses/registry.js';
import { contractServerName } from '../mcp/contract/model.js';
import { LOCK_FILE } from '../plan/lock.js';
import { POLICY_FILE, type Policy, type Rule } from '../policy/model.js';
import type { RuleCoverage } from './model.js';

/** A policy as the guard takes it. `native` is the rules' coverage without the guard. */
export function rulebookFor(policy: Policy, native: RuleCoverage[]): Rulebook {
  const nativeIn = new Map<Rule, string[]>();
  for (const { rule, harness, support } of native) {
    if (rule.effect !== 'ask' || support.level === 'unsupported' || !HARNESS[harness].guard)
      continue;
    nativeIn.set(rule, [...(nativeIn.get(rule) ?? []), harness].sort());
  }

  return {
    rules: policy.rules.map((rule): GuardRule => {
      const { name, effect, subject, reason } = rule;
      return { name, effect, subject, reason, nativeIn: nativeIn.get(rule) };
    }),
    protectedPaths: protectedPaths(policy),
    servers: [
      ...policy.servers.map(({ name }) => name),
      ...policy.contracts.map(({ name }) => contractServerName(name)),
    ].sort(),
  };
}

function protectedPaths({ harnesses, folders, sources }: Policy): string[] {
  const registrations = harnesses.flatMap((id) => {
    const { guard, looksUpward } = HARNESS[id];
    const places = ['', ...(looksUpward ? [] : folders.map((folder) => `${folder}/`))];
    const files = guard ? [guard.file, ...guard.protects] : [];
    return places.flatMap((place) => files.map((file) => place + file));
  });
  const includes = sources.filter((file) => !file.startsWith(`${GUARD_FOLDER}/`));
  return [...new Set([POLICY_FILE, LOCK_FILE, GUARD_FOLDER, ...includes, ...registrations])].sort();
}
