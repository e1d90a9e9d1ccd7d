import { GUARD_FILE, RULES_FILE } from '../../guard/rules-file.js';
import {
  commandCalls,
  fetchCalls,
  mcpCalls,
  pathCalls,
} from '../../harnesses/common/access/calls.js';
import type { Calls, Permit, Powers } from '../../harnesses/common/access/model.js';
import { once } from '../../lib/collections/remembered.js';
import { quoted } from '../../lib/text/quoted.js';
import { scopeKey, scopesOf, type Extent } from '../../model/meaning/scopes.js';
import { isForHarness } from '../../model/rule.js';
import { storedRulebook } from '../../plan/compile/guard-in-place.js';
import type { Project } from '../../plan/project/model.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Ownership } from './ownership.js';
import { decider, type PermitOptions } from './permit-shifts.js';
import type { Shift } from './shift.js';
import { textIn } from '../../files/workspace/workspace.js';

/** What the guard does with some calls, where it really runs for this agent. */
export function guardedBy(
  harness: HarnessId,
  side: { powers: Powers; ours: Ownership; project: Project },
): PermitOptions['guarded'] {
  const { powers, ours, project } = side;
  const runs = powers.launches.some(
    (launch) =>
      ours.runsOurProgram(launch) && !launch.matchers && (launch.gate || launch.kind === 'file'),
  );
  if (!runs || !ours.wantsGuard || powers.grants.some(({ stopsHooks }) => stopsHooks))
    return undefined;

  const decide = once(() => {
    const rules = ours.isReleased(GUARD_FILE)
      ? (storedRulebook(project.workspace)?.rules ?? [])
      : [];
    const permits = rules
      .filter((rule) => isForHarness(rule, harness))
      .flatMap(scopesOf)
      .flatMap((scope): Permit[] => {
        // A rule with conditions or exceptions is not counted on.
        const calls =
          scope.provisos?.length || scope.exceptions?.length ? undefined : callsOf(scope);
        const rule = { effect: scope.rule.effect, spelling: scope.label, at: { file: RULES_FILE } };
        return calls ? [{ ...calls, ...rule }] : [];
      });
    return decider({ permits });
  });
  return (calls) => decide()(calls)?.effect;
}

function callsOf({ steps: [kind, ...steps], further }: Extent): Calls | undefined {
  const [first = '', ...rest] = steps;
  if (kind === 'command') return commandCalls(steps.join(' ') + (further === 'none' ? '' : ' *'));
  if (kind === 'mcp') return mcpCalls(first, rest[0]);
  if (kind === 'fetch') return fetchCalls(first);
  if (kind !== 'read' && kind !== 'edit') return undefined;
  return pathCalls(kind, [first === 'home' ? '~' : '.', ...rest].join('/'));
}

/** Rules that the policy still has, and that were taken out of the guard's own file. */
export function rulebookShifts(before: Project, after: Project): Shift[] {
  if (textIn(before.workspace, RULES_FILE) === textIn(after.workspace, RULES_FILE)) return [];
  const keysOf = (rule: Parameters<typeof scopesOf>[0]): string[] =>
    scopesOf(rule).map((scope) => `${rule.effect} ${scopeKey(scope)}`);
  const [then, now] = [
    storedRulebook(before.workspace)?.rules,
    storedRulebook(after.workspace)?.rules,
  ];
  // Without a readable file the guard refuses every call.
  if (!then || !now) return [];
  const [held, stated] = [
    new Set(now.flatMap(keysOf)),
    new Set(after.policy.rules.flatMap(keysOf)),
  ];
  return then
    .filter((rule) => keysOf(rule).some((key) => stated.has(key) && !held.has(key)))
    .map(({ name }) => ({
      direction: 'widened',
      risk: 'medium',
      may: `get past the guard with calls that match the rule ${quoted(name)}`,
      before: name,
      after: null,
      at: { file: RULES_FILE },
    }));
}
