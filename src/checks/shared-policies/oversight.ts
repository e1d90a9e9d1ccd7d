import type { Comparison } from '../comparison/compare.js';
import { coverageOf } from '../examination/coverage.js';
import { reportedAs, type UnlocatedFinding } from '../examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import { lookUpLatest, newsFor } from './latest.js';
import type { Origins } from './origins.js';
import { checkRequired } from './required.js';
import type { Requirement } from './requirement.js';

/** The questions about shared policies that only their origins can answer. */
export type Oversight =
  | { origins?: undefined; required?: undefined; lookForUpdates?: undefined }
  | { origins: Origins; required?: Requirement[]; lookForUpdates?: boolean };

/** The project's drafts, with those that a required policy makes inexcusable, the origins' own and the comparison's. */
export function withOversight(
  project: Project,
  drafts: UnlocatedFinding[],
  oversight: Oversight,
  comparison?: Comparison,
): UnlocatedFinding[] {
  if (!oversight.origins) return [...drafts, ...(comparison?.drafts ?? [])];
  const { origins, required = [], lookForUpdates = false } = oversight;
  const { breaches, failures, rules, verified } = checkRequired(
    project,
    required,
    origins,
    comparison?.before,
  );
  const losesRequiredRule = lossTest(project, drafts, rules);
  const weighed = (draft: UnlocatedFinding): UnlocatedFinding => {
    if (losesRequiredRule(draft)) return insisted(draft);
    return draft.check === 'harness-unlisted' && rules.size > 0 ? exposed(draft) : draft;
  };

  const failed = new Set(failures.map(({ at }) => at));
  const followed = project.policy.shared.filter(({ origin }) => !failed.has(origin));
  const latest = lookUpLatest(lookForUpdates ? followed : [], origins);
  const news = latest.found.filter(({ changed }) => changed).map((one) => newsFor(project, one));

  const ofRequired = [
    ...reportedAs('policy-required', breaches),
    ...reportedAs('lookup-failed', failures),
  ];
  return [
    ...ofRequired.map((draft): UnlocatedFinding => ({ ...draft, inexcusable: true })),
    ...drafts.map(weighed),
    ...reportedAs('lookup-failed', latest.failures),
    ...reportedAs('update-available', news),
    ...(comparison?.given(verified) ?? []),
  ];
}

function insisted(draft: UnlocatedFinding): UnlocatedFinding {
  const repair = `${draft.repair} A required policy depends on this, so nothing excuses it.`;
  return { ...draft, repair, inexcusable: true };
}

/** A scan has no base, so its files are the only sign that an agent was dropped or left out. */
function exposed(draft: UnlocatedFinding): UnlocatedFinding {
  const message = `${draft.message} That agent gets no rule of the required policy.`;
  return { ...draft, message, severity: 'warning' };
}

/** An unreadable file or a broken guard takes rules away too, with no finding that names them. */
function lossTest(
  project: Project,
  drafts: UnlocatedFinding[],
  required: Set<string>,
): (draft: UnlocatedFinding) => boolean {
  if (required.size === 0) return () => false;

  const lost = coverageOf(project, drafts).filter(
    ({ rule, level, inPlace }) => required.has(rule) && level !== 'unsupported' && !inPlace,
  );
  const lacking = new Set(lost.map(({ harness }) => harness));
  const guardFiles = new Set(
    project.plan.drift.filter(({ kind }) => kind === 'guard').map(({ at }) => at.file),
  );

  return ({ check, rule, harness, at, field }) => {
    if (check === 'file-drifted' && field === 'folders') return true;
    if (check === 'rule-missing' || check === 'rule-overridden') return required.has(rule ?? '');
    const isCause =
      check === 'config-unreadable' || (check === 'file-drifted' && guardFiles.has(at.file));
    return isCause && (harness ? lacking.has(harness) : lacking.size > 0);
  };
}
