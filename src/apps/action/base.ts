import { Failure } from '../../lib/failure.js';
import { readGit } from '../../files/workspace/git.js';
import type { Connect } from './api/connection.js';
import { mergeBase } from './api/queries.js';
import type { MergeGroupEvent, PullRequestEvent } from './event.js';

/** The commit that the checkout must be compared with, to see what the proposed change does. */
export async function baseCommit(
  event: PullRequestEvent | MergeGroupEvent,
  root: string,
  connect: Connect,
): Promise<string> {
  if (event.kind === 'merge-group') return event.baseSha;

  // The default checkout is a test merge, whose first parent can be newer than the event's base.
  const [first, second] = parentsOfHead(root);
  if (first && second === event.headSha) return first;

  // With the head itself checked out, what the base has gained since would look like a deletion.
  const local = readGit(root, ['merge-base', '--end-of-options', event.baseSha, 'HEAD']);
  if (local) return local.toString().trim();
  if (first === event.baseSha) return first;

  const common = await mergeBase(await connect(), event.baseSha, event.headSha);
  if (!common) throw new Failure('GitHub shows no commit that the head and the base share.');
  return common;
}

/** In a shallow clone `HEAD^` does not resolve, but the commit object still names its parents. */
function parentsOfHead(root: string): string[] {
  const [header = ''] = (readGit(root, ['cat-file', 'commit', 'HEAD']) ?? '')
    .toString()
    .split('\n\n');
  return header.match(/(?<=^parent )\w+$/gm) ?? [];
}
