import type { Api } from '../api/connection.js';
import { NOT_REPEATABLE, writeOnce } from '../api/retry.js';
import { findMarked, type Posting } from './marked.js';

interface Comment {
  id: number;
  body?: string;
}

/** Keeps one comment on the pull request. */
export async function keepComment(api: Api, pull: number, posting: Posting): Promise<void> {
  const { rest, paginate, repo } = api;
  const thread = { ...repo, issue_number: pull };
  const { marker, body, needsAttention } = posting;
  const find = async (): Promise<Comment | undefined> => {
    const comments = await paginate(rest.issues.listComments, { ...thread, per_page: 100 });
    return findMarked(api, comments, marker);
  };

  const comment = await find();
  if (comment) {
    if (comment.body === body) return;
    await rest.issues.updateComment({ ...repo, comment_id: comment.id, body });
  } else if (needsAttention) {
    const request = { ...thread, ...NOT_REPEATABLE, body };
    await writeOnce<unknown>(() => rest.issues.createComment(request), find);
  }
}
