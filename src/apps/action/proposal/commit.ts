import { decodeText } from '../../../files/workspace/text.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Api } from '../api/connection.js';
import { rootTree } from '../api/queries.js';
import { commitTrailer, type Identity } from './identity.js';
import type { Proposal } from './model.js';

type TreeEntry = { path: string; mode: '100644' | '100755'; type: 'blob' } & (
  { content: string } | { sha: string | null }
);

/** Makes the one commit. No branch moves, so any of these requests is safe to repeat. */
export async function createCommit(
  api: Api,
  proposal: Proposal,
  identity: Identity,
): Promise<string> {
  const { rest, repo } = api;
  const { parent } = proposal;
  const entries: TreeEntry[] = [];
  for (const change of proposal.changes) entries.push(await treeEntry(api, change));

  const { data: tree } = await rest.git.createTree({
    ...repo,
    base_tree: await rootTree(api, parent),
    tree: entries,
  });
  // GitHub signs a bot's commit only when the request names no author and no committer.
  const { data: commit } = await rest.git.createCommit({
    ...repo,
    message: `${proposal.title}\n\n${commitTrailer(identity, tree.sha, parent)}\n`,
    tree: tree.sha,
    parents: [parent],
  });
  return commit.sha;
}

/** Text goes inline, because GitHub allows only 80 writes a minute and each blob is one. */
async function treeEntry({ rest, repo }: Api, change: FileChange): Promise<TreeEntry> {
  const mode = change.executable ? '100755' : '100644';
  const entry = { path: change.file, mode, type: 'blob' } as const;
  if (!change.content) return { ...entry, sha: null };

  const text = decodeText(change.content);
  if (text && !text.includes('\0')) return { ...entry, content: text };

  const content = Buffer.from(change.content).toString('base64');
  const { data: blob } = await rest.git.createBlob({ ...repo, content, encoding: 'base64' });
  return { ...entry, sha: blob.sha };
}
