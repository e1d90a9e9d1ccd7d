import { gapDraft } from '../../checks/drafts/gaps.js';
import { GAP_CHECKS, openGaps } from '../../checks/examination/acceptance.js';
import {
  reportedAs,
  toFindings,
  type UnlocatedFinding,
} from '../../checks/examination/findings.js';
import { openProject } from '../../plan/project/open.js';
import { summarise } from '../../checks/examination/report.js';
import type { Change, Finding, Report } from '../../model/report.js';
import { ruleText } from './rule-changes.js';
import type { Move, Update } from './update.js';

/** The result of `update`, exactly as `--format json` prints it. */
export interface UpdateResult {
  version: 1;
  /** As the exit code: 0, 1 when an origin was not read, or 2 when the policy would not load. */
  status: Report['status'];
  dryRun: boolean;
  shared: Move[];
  /** Names of rules. */
  added: string[];
  dropped: string[];
  /** Those that are on both lists because they were edited, each as it was and as it is. */
  edited: { rule: string; was: string; before: string; after: string }[];
  weakened: string[];
  /** These include what a listed harness cannot take, over which `sync` would refuse. */
  findings: Finding[];
  changes: Change[];
}

export function updateResult(update: Update, dryRun: boolean): UpdateResult {
  const { moves, added, dropped, edited, weakenings, news, failures, problems, changes, after } =
    update;
  const project = openProject(after);
  const gaps = openGaps(project.compiled.gaps, project.policy.acceptances, project.today);

  const drafts = [
    ...reportedAs('policy-invalid', problems),
    ...gaps.map((gap): UnlocatedFinding => ({ ...gapDraft(gap), check: GAP_CHECKS[gap.kind] })),
    ...reportedAs('lookup-failed', failures),
    ...reportedAs('update-available', dryRun ? news : []),
  ];
  const lookups = failures.length > 0 ? 'findings' : 'clean';

  return {
    version: 1,
    status: problems.length > 0 ? 'failed' : lookups,
    dryRun,
    shared: moves,
    added: [...added, ...edited.map((edit) => edit.after)].map(({ name }) => name),
    dropped: [...dropped, ...edited.map((edit) => edit.before)].map(({ name }) => name),
    edited: edited.map((edit) => ({
      rule: edit.after.name,
      was: edit.before.name,
      before: ruleText(edit.before),
      after: ruleText(edit.after),
    })),
    weakened: weakenings,
    findings: toFindings(project, drafts),
    changes: summarise(changes, after.prefix),
  };
}
