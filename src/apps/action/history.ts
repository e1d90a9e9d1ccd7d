import { Failure } from '../../lib/failure.js';
import { commitWorkspace, type GitEntry, type GitObjects } from '../../files/workspace/commit.js';
import { localObjects } from '../../files/workspace/local-objects.js';
import { resolveCommit } from '../../files/workspace/git.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Api, Connect } from './api/connection.js';
import { rootTree } from './api/queries.js';

type Listing = ReadonlyMap<string, GitEntry>;

/** Opens the project at a prefix, as one commit holds it. */
export type OpenAt = (prefix: string) => Workspace;

/** Any commit's files, from the clone where it has them and otherwise from GitHub. */
export interface History {
  /**
   * Runs `compute`, which must have no effects and be done with the files when it returns. The
   * compiler reads synchronously and the API does not answer so. An absent object therefore reads
   * as empty, is fetched afterwards, and `compute` runs again until it has missed nothing.
   */
  read<Result>(commit: string, compute: (open: OpenAt) => Result): Promise<Result>;
}

/**
 * A shallow clone lacks the base commit, but shares most of its objects, so only what differs is
 * downloaded. Unlike `git fetch`, this needs no stored credential and leaves the clone untouched.
 */
export function openHistory(directory: string, connect: Connect): History {
  const local = localObjects(directory);
  const trees = cache<Listing>((sha) => local.tree(sha), downloadTree, new Map());
  const blobs = cache<Uint8Array>((sha) => local.blob(sha), downloadBlob, new Uint8Array());
  const objects: GitObjects = { tree: trees.get, blob: blobs.get };
  const complete = (): boolean => trees.missing.size + blobs.missing.size === 0;

  return {
    async read(commit, compute) {
      const root = resolveCommit(directory, commit) ?? (await rootTree(await connect(), commit));
      for (;;) {
        trees.missing.clear();
        blobs.missing.clear();
        try {
          const result = compute((prefix) => commitWorkspace(objects, root, prefix));
          if (complete()) return result;
        } catch (error) {
          if (complete()) throw error;
        }
        const api = await connect();
        await trees.fill(api);
        await blobs.fill(api);
      }
    },
  };
}

interface Cache<Value> {
  get: (sha: string) => Value;
  missing: Set<string>;
  fill(api: Api): Promise<void>;
}

function cache<Value>(
  readLocal: (sha: string) => Value,
  download: (api: Api, sha: string) => Promise<Value>,
  empty: Value,
): Cache<Value> {
  const known = new Map<string, Value>();
  const missing = new Set<string>();
  return {
    missing,
    get(sha) {
      try {
        if (!known.has(sha) && !missing.has(sha)) known.set(sha, readLocal(sha));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        missing.add(sha);
      }
      return known.get(sha) ?? empty;
    },
    async fill(api) {
      for (const sha of missing) known.set(sha, await download(api, sha));
    },
  };
}

async function downloadTree({ rest, repo }: Api, sha: string): Promise<Listing> {
  const { data } = await rest.git.getTree({ ...repo, tree_sha: sha });
  if (data.truncated) throw new Failure('A folder has more entries than GitHub will list.');
  return new Map(data.tree.map(({ path, mode, sha, size = 0 }) => [path, { mode, sha, size }]));
}

async function downloadBlob({ rest, repo }: Api, sha: string): Promise<Uint8Array> {
  const { data } = await rest.git.getBlob({ ...repo, file_sha: sha });
  return Buffer.from(data.content, 'base64');
}
