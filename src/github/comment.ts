import type { Api } from './api/connection.js';
import { NOT_REPEATABLE, writeOnce } from './api/retry.js';
import { findMarked } from './marked.js';

/** The report, as a comment or an issue carries it. */
export interface Posting {
  marker: string;
  markdown: string;
  /** With nothing to say, nothing new is posted. */
  needsAttention: boolean;
}

interface Comment {
  id: number;
  body?: string;
}

/** Keeps one comment on the pull request. */
export async function keepComment(api: Api, pull: number, posting: Posting): Promise<void> {
  const { rest, paginate, repo } = api;
  const thread = { ...repo, issue_number: pull };
  const body = `${posting.marker}\n${posting.markdown}`.trimEnd();
  const find = async (): Promise<Comment | undefined> => {
    const comments = await paginate(rest.issues.listComments, { ...thread, per_page: 100 });
    return findMarked(api, comments, posting.marker);
  };

  const comment = await find();
  if (comment) {
    if (comment.body === body) return;
    await rest.issues.updateComment({ ...repo, comment_id: comment.id, body });
  } else if (posting.needsAttention) {
    const request = { ...thread, ...NOT_REPEATABLE, body };
    await writeOnce<unknown>(() => rest.issues.createComment(request), find);
  }
}
