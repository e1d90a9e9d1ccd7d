import type { Draft } from '../check.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { SharedInclude } from '../../model/policy.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import { ruleKey } from '../examination/drafts.js';
import type { Project } from '../../plan/project/model.js';
import { someOf } from '../../lib/text/wording.js';

interface RuleInHarness {
  harness: HarnessId;
  rule: string;
}

/**
 * A project chooses its own harnesses and guard, and so could keep a required include and leave it
 * with no effect. These are the `policy-required` findings for that. `before` is the base.
 */
export function lostReach(project: Project, include: SharedInclude, before?: Project): Draft[] {
  if (project.problems.length > 0 || include.rules.length === 0) return [];

  const rules = new Set(include.rules);
  const cells = enforced(project, rules);
  const demand = `The workflow requires the shared policy ${sharedName(include)}`;
  const at = (key: string): Draft['at'] => ({ file: project.policy.file, path: [key] });

  if (cells.length === 0) {
    const message = `${demand}, and no listed harness enforces any of its rules.`;
    const repair = 'List the agents that the team uses in `harnesses`, or set `guard = true`.';
    return [{ at: at('harnesses'), message, repair }];
  }

  const kept = new Set(cells.map(ruleKey));
  const lost = before ? enforced(before, rules).filter((cell) => !kept.has(ruleKey(cell))) : [];
  return [...groupBy(lost, ({ harness }) => harness)].flatMap(([harness, gone]): Draft[] => {
    const names = someOf(gone.map(({ rule }) => rule));
    const message = `${demand}, and this change takes ${names} away from \`${harness}\`.`;
    if (!project.policy.harnesses.includes(harness)) {
      const repair =
        'List it in `harnesses` again. If the team has stopped using that agent, have someone who may override this check merge the change.';
      return [{ harness, at: at('harnesses'), message, repair }];
    }
    // With the guard as it was, it is the publisher who has changed the rule.
    if (project.policy.guard === before?.policy.guard) return [];
    return [{ harness, at: at('guard'), message, repair: 'Switch the guard on again.' }];
  });
}

function enforced({ compiled }: Project, rules: Set<string>): RuleInHarness[] {
  return compiled.coverage
    .filter(({ rule, support }) => rules.has(rule.name) && support.level !== 'unsupported')
    .map(({ harness, rule }) => ({ harness, rule: rule.name }));
}
