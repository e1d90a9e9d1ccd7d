import type { Api } from '../api/connection.js';
import { unless } from '../api/failure.js';
import { NOT_REPEATABLE, writeOnce } from '../api/retry.js';
import { identityInBody, type Identity } from './identity.js';
import type { PullRequestLink, Target } from './model.js';

export interface PullRequest extends PullRequestLink {
  state: 'open' | 'merged' | 'closed';
  head: string;
  labels: string[];
  /** The proposal that its body describes. We remove it when we close a pull request ourselves. */
  identity: Identity | undefined;
}

/** The part of GitHub's answer that is read. */
interface Answer {
  number: number;
  html_url: string;
  state: string;
  merged_at: string | null;
  body: string | null;
  head: { sha: string };
  labels?: { name: string }[];
}

/** The open pull request of this branch or, with none, its newest. */
export async function latestPullRequest(
  { rest, paginate, repo }: Api,
  { branch, base }: Target,
): Promise<PullRequest | undefined> {
  const head = `${repo.owner}:${branch}`;
  const all = await paginate(rest.pulls.list, { ...repo, head, base, state: 'all', per_page: 100 });
  const pulls = all.map(fromAnswer).sort((one, other) => other.number - one.number);
  return pulls.find((pull) => pull.state === 'open') ?? pulls[0];
}

export function openPullRequest(
  api: Api,
  target: Target,
  text: { title: string; body: string },
): Promise<PullRequest> {
  const request = { ...api.repo, ...NOT_REPEATABLE, head: target.branch, base: target.base };
  return writeOnce(
    async () => fromAnswer((await api.rest.pulls.create({ ...request, ...text })).data),
    async () => {
      const pull = await latestPullRequest(api, target);
      return pull?.state === 'open' ? pull : undefined;
    },
  );
}

/** Whether any was missing. */
export async function addLabels(api: Api, pull: PullRequest, wanted: string[]): Promise<boolean> {
  const present = new Set(pull.labels.map((label) => label.toLowerCase()));
  const labels = wanted.filter((label) => !present.has(label.toLowerCase()));
  if (labels.length === 0) return false;

  const add = (): Promise<unknown> =>
    api.rest.issues.addLabels({ ...api.repo, issue_number: pull.number, labels });
  // For a moment after a pull request is opened, GitHub can answer 422. Adding twice is harmless.
  await writeOnce(add, () => unless([422], add()));
  return true;
}

function fromAnswer(answer: Answer): PullRequest {
  const ended = answer.merged_at ? 'merged' : 'closed';
  return {
    number: answer.number,
    url: answer.html_url,
    state: answer.state === 'open' ? 'open' : ended,
    head: answer.head.sha,
    labels: answer.labels?.map((label) => label.name) ?? [],
    identity: identityInBody(answer.body),
  };
}
