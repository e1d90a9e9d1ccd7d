import type { Report } from '../../../model/report.js';
import { reasonOf } from '../api/failure.js';
import { defaultBranch } from '../api/queries.js';
import { MAX_BODY_BYTES } from '../limits.js';
import { setback, type Note } from '../note.js';
import type { Run } from '../run.js';
import { keepComment } from './comment.js';
import { keepIssue } from './issue.js';
import { reportMarker } from './marked.js';

/** Puts the summary in the pull request's comment, or in the default branch's tracking issue. */
export async function post(
  { inputs, context, connect }: Run,
  report: Report,
  summary: (maxBytes: number) => string,
): Promise<Note[]> {
  const { event } = context;
  const marker = reportMarker(inputs.paths);
  const body = `${marker}\n${summary(MAX_BODY_BYTES)}`.trimEnd();
  const fails = report.status !== 'clean';

  try {
    if (inputs.comment && event.kind === 'pull-request') {
      const needsAttention = fails || report.findings.some(({ severity }) => severity !== 'notice');
      await keepComment(await connect(), event.number, { marker, body, needsAttention });
    }
    if (inputs.issue && event.kind === 'branch') {
      const api = await connect();
      if (event.branch !== (await defaultBranch(api, context))) return [];
      await keepIssue(api, { marker, body, needsAttention: fails });
    }
    return [];
  } catch (error) {
    const kind = event.kind === 'branch' ? 'tracking issue' : 'comment';
    return [setback(event, `checkrein could not keep the ${kind} up to date. ${reasonOf(error)}`)];
  }
}
