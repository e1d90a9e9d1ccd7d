import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { agentNames } from '../../harnesses/registry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { counted, listed } from '../../lib/text/plural.js';
import { someOf } from '../../lib/text/wording.js';
import { UPDATE_OVERDUE } from '../../model/findings.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Floor, SharedInclude } from '../../model/policy.js';
import { MASK_ROW } from '../../model/protections.js';
import type { Project } from '../../plan/project/model.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import { isInside } from '../../policy/paths.js';
import type { Draft } from '../check.js';
import { acceptanceFinder, gapSubject, openGaps } from '../examination/acceptance.js';
import { harnessUnlisted } from '../harness-unlisted.js';
import { copyOf, differingFiles, fingerprintsOf } from './copy.js';
import { RESTORE, shortHash } from './latest.js';
import type { Origin } from './origin.js';

const DAY_MS = 86_400_000;

/** The `policy-required` findings for a project below a floor. Only an origin can tell a pin's age. */
export function belowFloor(
  project: Project,
  include: SharedInclude,
  floors: Floor[],
  origin?: Origin,
): Draft[] {
  if (project.problems.length > 0) return [];
  const days = Math.min(...floors.flatMap(({ updateWithinDays }) => updateWithinDays ?? []));
  // Each of these messages completes the sentence below.
  const shortfalls = [
    ...unlisted(project, floors),
    ...(forbidsExceptions(floors) ? exceptions(project, include) : []),
    ...(origin && days < Infinity ? overdue(include, days, origin) : []),
  ];
  return shortfalls.map((shortfall) => ({
    ...shortfall,
    message: `The \`[floor]\` of the shared policy ${sharedName(include)} ${shortfall.message}`,
  }));
}

export function forbidsExceptions(floors: Floor[]): boolean {
  return floors.some(({ accept }) => accept === false);
}

/** The agents that the floors name one by one. */
export function namedHarnesses(floors: Floor[]): HarnessId[] {
  return floors.flatMap(({ harnesses }) => (Array.isArray(harnesses) ? harnesses : []));
}

/** The names, in coverage, of all that a shared policy asks agents to enforce. */
export function demandsOf({ rules, protections }: SharedInclude): Set<string> {
  return new Set([...rules, ...protections]);
}

function unlisted(project: Project, floors: Floor[]): Draft[] {
  const { policy } = project;
  const wantsPresent = floors.some(({ harnesses }) => harnesses === 'present');
  const present = wantsPresent ? (harnessUnlisted.run?.(project) ?? []) : [];
  const missing = [
    ...new Set([...namedHarnesses(floors), ...present.flatMap(({ harness }) => harness ?? [])]),
  ].filter((id) => !policy.harnesses.includes(id));
  if (missing.length === 0) return [];

  const signs =
    present.length > 0 ? ` The project has ${someOf(present.map(({ at }) => at.file))}.` : '';
  const names = agentNames(missing);
  return [
    {
      field: 'floor.harnesses',
      at: { file: policy.file, path: ['harnesses'] },
      message: `asks for ${names}, which \`harnesses\` does not list.${signs}`,
      repair: `Add ${listed(missing.map((id) => `\`"${id}"\``))} to \`harnesses\`, then run \`checkrein sync\`.`,
    },
  ];
}

/** One entry for each line by which the project lets itself off a part of the policy. */
function exceptions({ policy, compiled, today }: Project, include: SharedInclude): Draft[] {
  const demands = demandsOf(include);
  const isPublishers = ({ file }: Place): boolean => isInside(file, include.folder);

  const granted = policy.acceptances.filter(({ origin }) => isPublishers(origin));
  const find = acceptanceFinder(policy.acceptances.filter(({ origin }) => !isPublishers(origin)));
  const accepted = openGaps(compiled.gaps, granted, today)
    .filter(({ kind, name }) => kind === 'rule' && demands.has(name))
    .flatMap((gap) => find(gapSubject(gap)).map(({ origin }) => ({ name: gap.name, at: origin })));
  const skipped = [...policy.skipped].map(([name, at]) => ({ name, at }));
  const observed = policy.observed.map(({ name, origin }) => ({ name, at: origin }));
  const shown = [...policy.protections.maskExcept]
    .filter(([, at]) => demands.has(MASK_ROW) && !isPublishers(at))
    .map(([name, at]) => ({ name, at }));

  const byLine = (items: { name: string; at: Place }[], does: string, repair: string): Draft[] =>
    [...groupBy(items, ({ at }) => placeKey(at)).values()].map((same) => ({
      field: 'floor.accept',
      at: same[0].at,
      message: `allows no exception, and this ${does} ${someOf([...new Set(same.map(({ name }) => name))])}.`,
      repair: `${repair} Only the policy's publisher can make an exception.`,
    }));
  const isDemanded = ({ name }: { name: string }): boolean => demands.has(name);
  return [
    ...byLine(
      accepted,
      'accepts a gap in',
      'Remove this `[[accept]]`, and close the gap with `guard = true` or stop using that agent.',
    ),
    ...byLine(skipped.filter(isDemanded), 'skips', 'Take it out of `skip`.'),
    ...byLine(observed.filter(isDemanded), 'only observes', 'Take it out of `observe`.'),
    ...byLine(shown, 'unmasks', 'Take it out of `mask_except`.'),
  ];
}

/** A commit that touches only other files of the origin starts no clock. */
function overdue(include: SharedInclude, days: number, origin: Origin): Draft[] {
  const { pin, ref } = include;
  if (!pin) return [];
  const differs = (commit: string | undefined): boolean =>
    commit !== undefined &&
    differingFiles(fingerprintsOf(copyOf(include, origin.files(commit))), pin.files).length > 0;
  const deadline = new Date(Date.now() - days * DAY_MS);
  if (!differs(origin.tip(ref)) || !differs(origin.aheadAt(ref, pin.commit, deadline))) return [];
  return [
    {
      field: UPDATE_OVERDUE,
      at: include.origin,
      message: `allows ${counted(days, 'day')} for an update, and \`${ref}\` has been ahead of the pinned ${shortHash(pin.commit)} for longer.`,
      ...RESTORE,
    },
  ];
}
