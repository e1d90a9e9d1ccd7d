import { agentNames, HARNESS } from '../harnesses/registry.js';
import { groupBy, groupsOf } from '../lib/collections/group-by.js';
import { counted, listed } from '../lib/text/plural.js';
import { DRIFT_CHECK, isExcused, SEVERITIES } from '../model/findings.js';
import type { Coverage, Finding, Report } from '../model/report.js';
import { oneLine } from '../lib/output/safe-text.js';

/** The whole report in one line of plain text. */
export function verdictOf(report: Report): string {
  if (report.status === 'failed') return oneLine(failure(report));
  const sentences = [outcome(report), surprise(report), unprotected(report)];
  return oneLine(sentences.filter(Boolean).join(' '));
}

function failure({ error, findings }: Report): string {
  if (error !== undefined) return `Could not run: ${withoutStack(error)}`;
  const mistakes = findings.filter(({ check }) => check === 'policy-invalid').length;
  if (mistakes === 0) return 'Could not run.';
  return `The policy does not load: ${counted(mistakes, 'mistake')} to repair.`;
}

/** A fault's stack is for the log and the JSON. */
function withoutStack(error: string): string {
  return error.replace(/\n\s+at [^]*/, '');
}

function outcome(report: Report): string {
  const { mode, harnesses, findings, coverage } = report;
  const tally = tallyOf(findings);

  if (mode === 'audit') {
    if (harnesses.length > 0) {
      return `${tally || 'No findings'} in the files of ${agentNames(harnesses)}. There is no policy.`;
    }
    return tally ? `${tally}.` : 'No coding agent has files here, so there is nothing to check.';
  }

  if (findings.some(({ severity }) => severity !== 'notice')) return `${tally}.`;
  const countOf = (cells: Coverage[]): number =>
    byProject(cells).reduce((count, own) => count + new Set(own.map(({ rule }) => rule)).size, 0);
  const onTrial = countOf(coverage.filter(({ observed }) => observed));
  const rules = counted(countOf(coverage) - onTrial, 'rule');
  const trial = onTrial > 0 ? `, and ${onTrial} only observed` : '';
  const scope = `${rules} for ${counted(harnesses.length, 'agent')}${trial}`;
  const drift = findings.some(({ check, accepted }) => accepted && DRIFT_CHECK.test(check));
  return `No ${drift ? 'unaccepted ' : ''}drift (${scope}${tally && `; ${tally}`}).`;
}

/** Why the check fails with no error, or passes with some. */
function surprise({ status, findings }: Report): string {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (status === 'findings') return errors.length === 0 ? 'Strict mode fails the check.' : '';
  return errors.some(({ inBase }) => inBase) ? 'No error is new, so the check passes.' : '';
}

/** "2 errors, 1 warning and 3 accepted gaps", or nothing. */
export function tallyOf(findings: readonly Finding[]): string {
  const nouns = findings.map((finding) => (isExcused(finding) ? 'accepted gap' : finding.severity));
  return listed(
    [...SEVERITIES, 'accepted gap'].flatMap((noun) => {
      const count = nouns.filter((other) => other === noun).length;
      return count === 0 ? [] : [counted(count, noun)];
    }),
  );
}

function isEnforced({ level, inPlace }: Coverage): boolean {
  return inPlace && level !== 'unsupported';
}

/** A green check must not suggest that a harness is covered when it has no rule at all. */
function unprotected({ mode, harnesses, coverage }: Report): string {
  if (mode === 'policy' && coverage.length === 0) {
    return noRuleIn(harnesses.map((id) => HARNESS[id].name));
  }

  const projects = byProject(coverage);
  const isOneProject = projects.length === 1;
  const bare = projects
    .flatMap((cells) => [...groupBy(cells, ({ harness }) => harness).values()])
    .filter((cells) => !cells.some(isEnforced))
    .map(([cell]) => cell);

  const names = groupsOf(bare, ({ harness }) => harness).map((cells) => {
    const [{ harness, project = '.' }] = cells;
    const { name } = HARNESS[harness];
    if (isOneProject) return name;
    return `${name} (${cells.length === 1 ? project : counted(cells.length, 'project')})`;
  });
  return noRuleIn(names);
}

function byProject(coverage: Coverage[]): Coverage[][] {
  return [...groupBy(coverage, ({ project }) => project).values()];
}

function noRuleIn(names: string[]): string {
  return names.length === 0 ? '' : `No rule is in place in ${listed(names, 'or')}.`;
}
