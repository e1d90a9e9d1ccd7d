import { groupBy } from '../../lib/collections/group-by.js';
import { someOf } from '../../lib/text/wording.js';
import type { Policy, SharedInclude, SharedPin } from '../../model/policy.js';
import type { Coverage } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import type { Draft } from '../check.js';
import { ruleKey } from '../examination/drafts.js';
import { copyOf, differingFiles, fingerprintsOf } from './copy.js';
import { lookupFailed, shortHash } from './latest.js';
import type { Origins } from './origins.js';
import { names, type Requirement } from './requirement.js';

/** How a project stands against the shared policies that it must include. */
export interface Compliance {
  /** The `policy-required` findings. */
  breaches: Draft[];
  /** The `lookup-failed` findings. */
  failures: Draft[];
  /** The names of the rules that the required policies bring. */
  rules: Set<string>;
}

const RESTORE = {
  repair: 'Run `checkrein update`, then `checkrein sync`, and commit the result.',
  repairCommand: 'checkrein update',
};

/** `before` is the project in the base, when a change is under review. */
export function checkRequired(
  project: Project,
  required: Requirement[],
  origins: Origins,
  before?: Project,
): Compliance {
  const { policy } = project;
  const compliance: Compliance = { breaches: [], failures: [], rules: new Set() };

  for (const requirement of required) {
    const includes = policy.shared.filter((include) => names(requirement, include));
    if (includes.length === 0) compliance.breaches.push(notIncluded(policy, requirement));

    for (const include of includes) {
      for (const rule of include.rules) compliance.rules.add(rule);
      const earlier = before?.policy.shared.find(({ folder }) => folder === include.folder)?.pin;
      try {
        const breach = breachOf(include, requirement, origins, earlier);
        compliance.breaches.push(...(breach ? [breach] : lostReach(project, include, before)));
      } catch (error) {
        compliance.failures.push(lookupFailed(include, error, origins));
        compliance.breaches.push(
          ...(before && !isSameCopy(include, earlier) ? [unvouched(include)] : []),
          ...lostReach(project, include, before),
        );
      }
    }
  }
  return compliance;
}

function notIncluded(policy: Policy, { git, ref, path }: Requirement): Draft {
  const wanted = path
    ? `the shared policy ${sharedName({ git, path })}`
    : `a shared policy of ${git}`;
  const lack =
    policy.sources.length > 0 ? 'the policy does not include it' : 'this project has no policy';
  const line = `{ git = "${git}", ref = "${ref ?? '…'}", path = "${path ?? '…'}" }`;
  return {
    at: { file: policy.file, path: ['include'] },
    message: `The workflow requires ${wanted}, and ${lack}.`,
    repair: `Add \`${line}\` to \`include\` in \`checkrein.toml\`, then run \`checkrein update\` and \`checkrein sync\`.`,
  };
}

/** With no answer from the origin, as on a fork's pull request, only the base's copy is trusted. */
function unvouched(include: SharedInclude): Draft {
  return {
    at: include.origin,
    message: `The workflow requires the shared policy ${sharedName(include)}, and this change brings a copy that could not be compared with its origin.`,
    repair:
      'Leave the copy as the base has it, or make this change where the check can read the origin.',
  };
}

function isSameCopy({ pin }: SharedInclude, earlier: SharedPin | undefined): boolean {
  return differingFiles(earlier?.files ?? {}, pin?.files ?? {}).length === 0;
}

function breachOf(
  include: SharedInclude,
  requirement: Requirement,
  origins: Origins,
  earlier: SharedPin | undefined,
): Draft | undefined {
  const { ref, pin, drifted } = include;
  const breach = (fault: string): Draft => ({
    at: include.origin,
    message: `The workflow requires the shared policy ${sharedName(include)}, and ${fault}.`,
    ...RESTORE,
  });
  const edited = (files: string[], commit: string): Draft =>
    breach(`its copy differs from commit ${shortHash(commit)} in ${someOf(files)}`);

  if (requirement.ref !== undefined && requirement.ref !== ref) {
    const { at, message } = breach(`this include follows \`${ref}\`, not \`${requirement.ref}\``);
    return { at, message, repair: `Set \`ref = "${requirement.ref}"\`. ${RESTORE.repair}` };
  }
  if (!pin) return breach('the lock does not pin it');
  if (drifted.length > 0) return edited(drifted, pin.commit);

  // A pull request can edit the lock along with the copy, so only the origin can vouch for either.
  const origin = origins.open(requirement.git);
  if (!origin.publishes(ref, pin.commit)) {
    return breach(`the pinned commit ${shortHash(pin.commit)} is not in the history of \`${ref}\``);
  }
  if (
    earlier &&
    !isSameCopy(include, earlier) &&
    origin.goesBack(ref, earlier.commit, pin.commit)
  ) {
    return breach(
      `this change goes back from commit ${shortHash(earlier.commit)} to ${shortHash(pin.commit)}`,
    );
  }
  const published = fingerprintsOf(copyOf(include, origin.files(pin.commit)));
  const differing = differingFiles(published, pin.files);
  return differing.length > 0 ? edited(differing, pin.commit) : undefined;
}

/**
 * A project chooses its own harnesses and guard, and so could keep a required include and leave it
 * with no effect. These are the `policy-required` findings for that. `before` is the base.
 */
function lostReach(project: Project, include: SharedInclude, before?: Project): Draft[] {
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

function enforced({ compiled }: Project, rules: Set<string>): Pick<Coverage, 'harness' | 'rule'>[] {
  return compiled.coverage
    .filter(({ rule, support }) => rules.has(rule.name) && support.level !== 'unsupported')
    .map(({ harness, rule }) => ({ harness, rule: rule.name }));
}
