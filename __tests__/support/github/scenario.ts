import { pathToFileURL } from 'node:url';
import { folder, repository } from '../repository.js';
import { runAction } from './runner.js';
import { startGitHub, TOKEN } from './server.js';

export const SETTINGS = '.claude/settings.json';
export const FIX_BRANCH = 'checkrein/fix';

export const denyCommand = (...words) =>
  `\n[[policy.rules]]\neffect = "deny"\ncommand = ${JSON.stringify(words)}\n`;

export const POLICY = `harnesses = ["claude"]\n${denyCommand('git', 'push', '--force')}`;

/** Git takes longer to make a repository than Node to copy it, so a test file makes each once. */
const checkouts = new Map();
const startingPoints = new Map();

function copyOf(original) {
  const copy = folder();
  copy.copy(original);
  return copy;
}

/** acme/app on a loopback GitHub, with `dev`, a developer's clone of it, still empty. */
export async function scenario(files = {}) {
  const github = await startGitHub();
  const dev = repository(files);

  /** What actions/checkout leaves by default with `persist-credentials: false`: no way to fetch. */
  function checkout(ref) {
    const commit = self.remote.git('rev-parse', ref);
    if (!checkouts.has(commit)) {
      const first = repository();
      first.git('fetch', '--quiet', '--depth=1', pathToFileURL(github.directory).href, ref);
      first.git('checkout', '--quiet', '--detach', 'FETCH_HEAD');
      checkouts.set(commit, first);
    }
    return copyOf(checkouts.get(commit));
  }

  async function run(event, ref, payload, inputs, options = {}) {
    const clone = options.clone ?? checkout(ref);
    const earlier = github.requests.length;
    const result = await runAction(clone, {
      dist: options.dist,
      inputs: { 'github-token': TOKEN, ...inputs },
      payload: {
        ...payload,
        ...(event !== 'schedule' && { repository: { default_branch: 'main' } }),
      },
      env: {
        GITHUB_EVENT_NAME: event,
        GITHUB_REF: ref,
        GITHUB_API_URL: github.apiUrl,
        GITHUB_SERVER_URL: github.serverUrl,
        ...options.env,
      },
    });
    const requests = github.requests.slice(earlier);
    const writes = requests.filter(({ write }) => write).map(({ id }) => id);
    return {
      ...result,
      clone,
      requests,
      writes,
      operation: result.outputs['pull-request-operation'],
    };
  }

  /** GitHub makes a new one only when the base or the head has moved. */
  const merges = new Map();
  function testMerge(base, head) {
    if (!merges.has(base + head)) {
      const tree = self.remote.git('merge-tree', '--write-tree', base, head);
      const parents = ['-p', base, '-p', head];
      merges.set(base + head, self.remote.git('commit-tree', tree, ...parents, '-m', 'Test merge'));
    }
    return merges.get(base + head);
  }

  const self = {
    github,
    dev,
    checkout,
    /** The bare repository, for reading with git. */
    remote: folder({}, github.directory),

    /** Commits all of `dev`, and pushes its branch. */
    push(message = 'Change') {
      const commit = dev.commit(message);
      dev.git('push', '--quiet', '--force', github.directory, 'HEAD');
      return commit;
    },

    /** Moves `dev` to a branch as GitHub has it, or to a new one. */
    switchTo(branch) {
      const exists = github.tip(branch);
      if (exists) dev.git('fetch', '--quiet', github.directory, branch);
      dev.git('checkout', '--quiet', '-B', branch, exists ? 'FETCH_HEAD' : 'HEAD');
    },

    /** Adds a rule to the policy and pushes it without a sync. */
    drift(...words) {
      dev.write('checkrein.toml', dev.read('checkrein.toml') + denyCommand(...words));
      return self.push('Add a rule');
    },

    /** Merges a pull request as GitHub's button does, and keeps its branch. */
    merge(pull, { squash = false } = {}) {
      self.switchTo(pull.base.ref);
      dev.git('fetch', '--quiet', github.directory, pull.head.ref);
      if (squash) dev.git('read-tree', '-mu', 'FETCH_HEAD');
      else dev.git('merge', '--quiet', '--no-ff', '--no-edit', 'FETCH_HEAD');
      self.push('Merge');
      pull.head.sha = github.tip(pull.head.ref);
      Object.assign(pull, { state: 'closed', merged_at: '2026-01-01T00:00:00Z' });
    },

    on: (event, inputs = {}, { branch = 'main', ...options } = {}) =>
      run(event, `refs/heads/${branch}`, {}, inputs, options),

    /** Pull request 900, from `branch` into main, checked out as GitHub's test merge. */
    onPullRequest(branch, inputs = {}, { fork = false, state = 'open', baseSha, ...options } = {}) {
      const [base, head] = [github.tip('main'), github.tip(branch)];
      self.remote.git('update-ref', 'refs/pull/900/merge', testMerge(base, head));
      const pull_request = {
        number: 900,
        user: { login: 'author' },
        state,
        base: { ref: 'main', sha: baseSha ?? base },
        head: { ref: branch, sha: head, repo: { full_name: fork ? 'other/app' : github.name } },
      };
      return run('pull_request', 'refs/pull/900/merge', { pull_request }, inputs, options);
    },

    onMergeGroup(branch, inputs = {}) {
      const merge_group = {
        base_sha: github.tip('main'),
        head_sha: github.tip(branch),
        head_ref: `refs/heads/gh-readonly-queue/main/pr-900-${github.tip('main')}`,
      };
      return run('merge_group', `refs/heads/${branch}`, { merge_group }, inputs);
    },
  };
  return self;
}

/** A new scenario in the state that `build` leaves one in. */
async function builtOnce(key, build) {
  if (!startingPoints.has(key)) startingPoints.set(key, await build());
  const { dev, remote } = startingPoints.get(key);
  const world = await scenario();
  world.dev.copy(dev);
  world.remote.copy(remote);
  return world;
}

/** The same, with a policy that is synced and pushed to main. */
export const synced = (files = {}) =>
  builtOnce(`synced ${JSON.stringify(files)}`, async () => {
    const world = await scenario({ 'checkrein.toml': POLICY, ...files });
    world.dev.sync();
    world.push('Adopt checkrein');
    return world;
  });

/** The same, and then a rule has been added without a sync. */
export const drifted = (files = {}) =>
  builtOnce(`drifted ${JSON.stringify(files)}`, async () => {
    const world = await synced(files);
    world.drift('terraform', 'destroy');
    return world;
  });
