import { groupBy } from '../../lib/collections/group-by.js';
import { someOf } from '../../lib/text/wording.js';
import type { Policy, SharedInclude, SharedPin } from '../../model/policy.js';
import type { Coverage } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import { floorsOf } from '../../policy/includes/shared-includes.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import type { Draft } from '../check.js';
import { ruleKey } from '../examination/drafts.js';
import { copyOf, differingFiles, fingerprintsOf, readPublished } from './copy.js';
import { belowFloor, demandsOf } from './floor.js';
import { lookupFailed, RESTORE, shortHash } from './latest.js';
import type { Origin } from './origin.js';
import type { Origins } from './origins.js';
import { names, type Requirement } from './requirement.js';
import { HARNESS } from '../../harnesses/registry.js';

/** How a project stands against the shared policies that it must include. */
export interface Compliance {
  /** The `policy-required` findings. */
  breaches: Draft[];
  /** The `lookup-failed` findings. */
  failures: Draft[];
  /** The names of the rules and protections that the required policies bring. */
  rules: Set<string>;
  /** The includes whose copies are as their origins published them. */
  verified: SharedInclude[];
}

/** `before` is the project in the base, when a change is under review. */
export function checkRequired(
  project: Project,
  required: Requirement[],
  origins: Origins,
  before?: Project,
): Compliance {
  const { policy } = project;
  const compliance: Compliance = { breaches: [], failures: [], rules: new Set(), verified: [] };

  for (const requirement of required) {
    const includes = policy.shared.filter((include) => names(requirement, include));
    if (includes.length === 0) compliance.breaches.push(notIncluded(policy, requirement));

    for (const include of includes) {
      for (const rule of demandsOf(include)) compliance.rules.add(rule);
      const earlier = before?.policy.shared.find(({ folder }) => folder === include.folder)?.pin;
      try {
        const breach = breachOf(include, requirement, origins, earlier);
        if (breach) {
          compliance.breaches.push(breach);
          continue;
        }
        compliance.breaches.push(
          ...belowLatestFloor(project, include, origins.open(requirement.git)),
          ...lostReach(project, include, before),
        );
        compliance.verified.push(include);
      } catch (error) {
        compliance.failures.push(lookupFailed(include, error, origins));
        compliance.breaches.push(
          ...(before && !isSameCopy(include, earlier) ? [unvouched(include)] : []),
          ...belowFloor(project, include, include.floors),
          ...lostReach(project, include, before),
        );
      }
    }
  }
  return compliance;
}

/** The floor is the one that is published now. Otherwise a pin from before it would escape it. */
function belowLatestFloor(project: Project, include: SharedInclude, origin: Origin): Draft[] {
  const tip = origin.tip(include.ref);
  const floors = tip ? floorsOf(readPublished(origin.files(tip), include.path)) : include.floors;
  return belowFloor(project, include, floors, origin);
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
    message: `The workflow requires the shared policy ${sharedName(include)}, and this change brings a copy that could not be compared with the published one.`,
    repair:
      'Leave the copy as the base has it, or make this change where the check can read that repository.',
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
  if (!pin) return breach('checkrein.lock does not pin it');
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
  const rules = demandsOf(include);
  if (project.problems.length > 0 || rules.size === 0) return [];

  const cells = enforced(project, rules);
  const demand = `The workflow requires the shared policy ${sharedName(include)}`;
  const at = (key: string): Draft['at'] => ({ file: project.policy.file, path: [key] });

  // Masking or a lockdown is no substitute for the rules of a policy that has some.
  const core = include.rules.length > 0 ? new Set(include.rules) : rules;
  if (!cells.some(({ rule }) => core.has(rule))) {
    const message = `${demand}, and no listed agent enforces any of its rules.`;
    const repair = 'List the agents that the team uses in `harnesses`, or set `guard = true`.';
    return [{ at: at('harnesses'), message, repair }];
  }

  const kept = new Set(cells.map(ruleKey));
  const lost = before ? enforced(before, rules).filter((cell) => !kept.has(ruleKey(cell))) : [];
  return [...groupBy(lost, ({ harness }) => harness)].flatMap(([harness, gone]): Draft[] => {
    const names = someOf(gone.map(({ rule }) => rule));
    const message = `${demand}, and this change takes ${names} away from ${HARNESS[harness].name}.`;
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
  const ofRules = compiled.coverage.map((cell) => ({ ...cell, name: cell.rule.name }));
  return [...ofRules, ...compiled.protections]
    .filter(({ name, support }) => rules.has(name) && support.level !== 'unsupported')
    .map(({ harness, name }) => ({ harness, rule: name }));
}
