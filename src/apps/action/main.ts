import { describeError, Failure } from '../../lib/failure.js';
import { failedReport, reportOn } from '../../checks/examination/report.js';
import { renderDiff } from '../../reports/diff.js';
import type { Report } from '../../model/report.js';
import { renderReport } from '../../reports/render.js';
import { maskText } from '../../files/secrets/mask.js';
import { anchor } from './anchors.js';
import { judge } from './judge.js';
import { fileUrl, launcher } from './links.js';
import { noteAsMarkdown } from './note.js';
import type { Outcome } from './proposal/model.js';
import { annotate, setOutputs, writeReportFiles, writeSummary } from './publish.js';
import { withRun, type Run } from './run.js';

/** The whole Action. It resolves to the exit code. */
export async function main(env: NodeJS.ProcessEnv): Promise<number> {
  try {
    return await withRun(env, check);
  } catch (error) {
    const origin = { repository: env.GITHUB_REPOSITORY ?? null, commit: null };
    publishFailure(env, failedReport(maskText(describeError(error)), origin));
    return 1;
  }
}

async function check(run: Run): Promise<number> {
  const { env, inputs, context, checkout } = run;
  const { examinations, base, notes } = await judge(run);
  const origin = { repository: context.repository || null, commit: checkout.commit ?? null };
  const report = reportOn(examinations, origin);
  writeReportFiles(env, report);

  const diff = examinations.map(({ changes, project }) =>
    renderDiff(changes, project.workspace.prefix),
  );
  const summary = (maxBytes?: number): string =>
    renderReport(report, 'markdown', {
      maxBytes,
      diff: diff.join(''),
      notes: notes.map(noteAsMarkdown),
      launcher: launcher(context, env, checkout.root),
      fileUrl: checkout.commit && fileUrl(context, checkout.commit),
    });

  const outcomes: Outcome[] = [];
  if (inputs.fix || inputs.update) {
    const { keepPullRequests } = await import('./pull-requests.js');
    for (const kept of await keepPullRequests(run, report)) {
      if (kept.outcome) outcomes.push(kept.outcome);
      notes.push(...kept.notes);
    }
  }
  if (inputs.comment || inputs.issue) {
    const { post } = await import('./posts/post.js');
    notes.push(...(await post(run, report, summary)));
  }

  annotate(await anchor(run, report, base), notes);
  writeSummary(env, summary());
  setOutputs(report, outcomes);

  // `fail` is about the findings. A run that could not deliver what it was asked for always fails.
  const isUndelivered = notes.some(({ level }) => level === 'error');
  return isUndelivered || (inputs.fail && report.status !== 'clean') ? 1 : 0;
}

/** A later step that reads the outputs or the report files still finds them. */
function publishFailure(env: NodeJS.ProcessEnv, report: Report): void {
  annotate({ report, changedFiles: [] }, []);
  writeSummary(env, renderReport(report, 'markdown'));
  setOutputs(report, []);
  try {
    writeReportFiles(env, report);
  } catch (error) {
    // The failure that was just reported may be this very one, and the step fails either way.
    if (!(error instanceof Failure)) throw error;
  }
}
