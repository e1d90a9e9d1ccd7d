import { existsSync, readFileSync } from 'node:fs';
import { Failure } from '../../lib/failure.js';

/** What started the run, reduced to the cases that the Action tells apart. */
export type Event = PullRequestEvent | MergeGroupEvent | UnknownChangeEvent | BranchEvent;

export interface PullRequestEvent {
  kind: 'pull-request';
  number: number;
  author: string | undefined;
  open: boolean;
  baseSha: string;
  headSha: string;
  headBranch: string;
  fromFork: boolean;
}

export interface MergeGroupEvent {
  kind: 'merge-group';
  /** The pull request that this commit of the queue adds to its parent. */
  number: number | undefined;
  baseSha: string;
}

/** A proposed change whose payload does not say which, as a local runner may give. */
export interface UnknownChangeEvent {
  kind: 'unknown-change';
}

export interface BranchEvent {
  kind: 'branch';
  /** Undefined for a tag, and when the files are not trusted. */
  branch: string | undefined;
  /** False where a workflow may have checked out a change that nobody has approved. */
  trusted: boolean;
  /** Started by the clock or by hand, and not by a change to the files. */
  scan: boolean;
}

/** The parts of GitHub's event payloads that are read. */
interface Payload {
  pull_request?: {
    number: number;
    state?: string;
    user?: { login?: string } | null;
    base?: { sha?: string };
    head?: { sha: string; ref: string; repo?: { full_name: string } | null };
  };
  merge_group?: { base_sha?: string; head_ref?: string };
  repository?: { default_branch?: string };
}

export interface Context {
  event: Event;
  /** `owner/name`. Empty outside GitHub Actions. */
  repository: string;
  /** The commit that the event is about, which need not be the one that is checked out. */
  commit: string | undefined;
  /** Undefined when the event does not say. */
  defaultBranch: string | undefined;
  serverUrl: string;
  apiUrl: string;
  /** The folder that `path` is relative to. */
  workspace: string;
}

/** These run on the default branch, and are mostly used to check out a pull request. */
const FOLLOW_UPS = ['workflow_run', 'issue_comment'];
/** A merge queue also starts `push` workflows, on branches of its own. */
const QUEUE_BRANCHES = 'gh-readonly-queue/';

export function readContext(env: NodeJS.ProcessEnv): Context {
  const name = env.GITHUB_EVENT_NAME ?? '';
  if (name === 'pull_request_target') {
    throw new Failure(
      'checkrein does not run on `pull_request_target`. That event checks out the default branch, ' +
        'so the check would pass without having read the pull request, and it hands out a token ' +
        'that can write. Use `pull_request`, which works on forks with no secret.',
    );
  }

  const repository = env.GITHUB_REPOSITORY ?? '';
  const payload = readPayload(env.GITHUB_EVENT_PATH);
  const change = proposedChange(name, payload, repository);

  const branch = /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? '')?.[1];
  const trusted = !FOLLOW_UPS.includes(name) && !branch?.startsWith(QUEUE_BRANCHES);
  const scan = name === 'schedule' || name.endsWith('_dispatch');
  return {
    repository,
    commit: env.GITHUB_SHA,
    serverUrl: env.GITHUB_SERVER_URL || 'https://github.com',
    apiUrl: env.GITHUB_API_URL || 'https://api.github.com',
    workspace: env.GITHUB_WORKSPACE || process.cwd(),
    event: change ?? { kind: 'branch', branch: trusted ? branch : undefined, trusted, scan },
    defaultBranch: name === 'schedule' ? branch : payload.repository?.default_branch,
  };
}

function proposedChange(name: string, payload: Payload, repository: string): Event | undefined {
  const { pull_request: pull, merge_group: group } = payload;
  if (group?.base_sha) {
    const number = Number(/\/pr-(\d+)-\w+$/.exec(group.head_ref ?? '')?.[1]) || undefined;
    return { kind: 'merge-group', number, baseSha: group.base_sha };
  }
  if (!pull?.base?.sha || !pull.head) {
    return /^(?:pull_request|merge_group)/.test(name) ? { kind: 'unknown-change' } : undefined;
  }
  return {
    kind: 'pull-request',
    number: pull.number,
    author: pull.user?.login,
    open: pull.state !== 'closed',
    baseSha: pull.base.sha,
    headSha: pull.head.sha,
    headBranch: pull.head.ref,
    // A fork that has been deleted is null.
    fromFork: pull.head.repo?.full_name !== repository,
  };
}

function readPayload(file: string | undefined): Payload {
  return file && existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Payload) : {};
}
