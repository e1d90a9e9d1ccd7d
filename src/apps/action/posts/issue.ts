import type { Api } from '../api/connection.js';
import { NOT_REPEATABLE, writeOnce } from '../api/retry.js';
import { findMarked, type Posting } from './marked.js';

const TITLE = 'Coding agent settings need attention';

interface Issue {
  number: number;
  body?: string | null;
}

/** Keeps one issue open while there are findings, and closes it when there are none. */
export async function keepIssue(api: Api, posting: Posting): Promise<void> {
  const { rest, paginate, repo } = api;
  const { marker, body, needsAttention } = posting;
  const find = async (): Promise<Issue | undefined> => {
    const open = await paginate(rest.issues.listForRepo, { ...repo, state: 'open', per_page: 100 });
    const issues = open.filter((issue) => !issue.pull_request);
    return findMarked(api, issues, marker);
  };

  const issue = await find();
  if (!issue) {
    const request = { ...repo, ...NOT_REPEATABLE, title: TITLE, body };
    if (needsAttention) await writeOnce<unknown>(() => rest.issues.create(request), find);
    return;
  }

  const update = { ...repo, issue_number: issue.number, body };
  if (!needsAttention) {
    await rest.issues.update({ ...update, state: 'closed', state_reason: 'completed' });
  } else if (issue.body !== body) {
    await rest.issues.update(update);
  }
}
