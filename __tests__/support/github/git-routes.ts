import fs from 'node:fs';
import path from 'node:path';
import { runGit } from '../git.js';
import { ENVIRONMENT, temporaryFolder } from '../repository.js';
import { found, Refusal } from './refusal.js';

/** The Git Data API, on a real bare repository. */
export function gitRoutes(directory, pulls) {
  const run = (args, { input, env } = {}) => {
    const options = { cwd: directory, input, env: { ...ENVIRONMENT, ...env } };
    const { status, stdout } = runGit(args, options);
    return status === 0 ? stdout : undefined;
  };
  const git = (args, options) => run(args, options)?.toString().trim();
  const store = (input) => git(['hash-object', '-w', '--stdin'], { input });
  // Nothing packs this repository's refs, so each is a file.
  const tip = (ref) => {
    const file = path.join(directory, 'refs', ref);
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim() : undefined;
  };
  const demand = (condition, message) => {
    if (!condition) throw new Refusal(422, message);
  };

  const describeCommit = (sha) => {
    const shown = found(git(['show', '-s', '--format=%T%x00%P%x00%B', `${sha}^{commit}`]));
    const [tree, parents, message] = shown.split('\0');
    const parentList = parents.split(' ').filter(Boolean);
    return { sha, message, tree: { sha: tree }, parents: parentList.map((sha) => ({ sha })) };
  };

  /** GitHub closes a pull request whose branch is deleted, or comes to rest on its base. */
  const setRef = (ref, sha) => {
    demand(
      run(sha ? ['update-ref', `refs/${ref}`, sha] : ['update-ref', '-d', `refs/${ref}`]),
      'Reference update failed',
    );
    for (const pull of pulls.filter((p) => p.state === 'open' && `heads/${p.head.ref}` === ref)) {
      if (!sha || sha === tip(`heads/${pull.base.ref}`)) pull.state = 'closed';
      else pull.head.sha = sha;
    }
    return { ref: `refs/${ref}`, object: { sha } };
  };

  const routes = {
    'git/get-ref': ({ params }) => ({ object: { sha: found(tip(params.ref)) } }),
    'git/get-commit': ({ params }) => describeCommit(params.commit_sha),

    'git/get-blob': ({ params }) => {
      const content = found(run(['cat-file', 'blob', params.file_sha])).toString('base64');
      return { content: content.replace(/.{60}/g, '$&\n'), encoding: 'base64' };
    },

    'git/get-tree': ({ params }) => {
      found(git(['cat-file', '-t', params.tree_sha]) === 'tree' || undefined);
      const rows = run(['ls-tree', '-lz', params.tree_sha]).toString().split('\0').slice(0, -1);
      const tree = rows.map((row) => {
        const [, mode, type, sha, size, name] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(row);
        return { path: name, mode, type, sha, ...(type === 'blob' && { size: Number(size) }) };
      });
      return { sha: params.tree_sha, truncated: false, tree };
    },

    'git/create-blob': ({ body }) => ({ sha: store(Buffer.from(body.content, body.encoding)) }),

    'git/create-tree': ({ body }) => {
      const env = { GIT_INDEX_FILE: path.join(temporaryFolder(), 'index') };
      if (body.base_tree) demand(run(['read-tree', body.base_tree], { env }), 'Invalid base_tree');
      const rows = body.tree.map((entry) => {
        demand('sha' in entry !== 'content' in entry, 'Must supply either sha or content');
        if (entry.path.startsWith('.github/workflows/')) {
          throw new Refusal(403, 'Resource not accessible by integration');
        }
        if (entry.sha !== null) {
          return `${entry.mode} ${entry.sha ?? store(entry.content)}\t${entry.path}\0`;
        }
        demand(
          run(['cat-file', '-e', `${body.base_tree}:${entry.path}`]),
          'GitRPC::BadObjectState',
        );
        return `0 ${'0'.repeat(40)}\t${entry.path}\0`;
      });
      demand(
        run(['update-index', '-z', '--index-info'], { env, input: rows.join('') }),
        'Bad tree',
      );
      return { sha: git(['write-tree'], { env }) };
    },

    'git/create-commit': ({ body }) => {
      const parents = (body.parents ?? []).flatMap((parent) => ['-p', parent]);
      const env = { GIT_AUTHOR_NAME: 'github-actions[bot]', GIT_COMMITTER_NAME: 'GitHub' };
      const sha = git(['commit-tree', body.tree, ...parents], { input: body.message, env });
      demand(sha, 'Tree or parent does not exist');
      return describeCommit(sha);
    },

    'git/create-ref': ({ body }) => {
      const ref = body.ref.replace(/^refs\//, '');
      demand(ref !== body.ref, 'ref must start with refs/');
      demand(!tip(ref), 'Reference already exists');
      return setRef(ref, body.sha);
    },

    'git/update-ref': ({ params, body }) => {
      demand(tip(params.ref), 'Reference does not exist');
      const forward = run(['merge-base', '--is-ancestor', tip(params.ref), body.sha]);
      demand(body.force || forward, 'Update is not a fast forward');
      return setRef(params.ref, body.sha);
    },

    'git/delete-ref': ({ params }) => {
      demand(tip(params.ref), 'Reference does not exist');
      setRef(params.ref, undefined);
    },

    'repos/compare-commits-with-basehead': ({ params }) => {
      const sha = found(git(['merge-base', ...params.basehead.split('...')]));
      return { merge_base_commit: { sha } };
    },
  };
  return { routes, tip: (branch) => tip(`heads/${branch}`) };
}
