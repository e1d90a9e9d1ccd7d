import { Failure } from '../../lib/failure.js';
import { listedNames } from '../../lib/text/wording.js';
import { connection, type Api } from './api/connection.js';
import { reasonOf, unless } from './api/failure.js';
import type { Note } from './note.js';
import type { Run } from './run.js';

export interface Approval {
  /** A sentence that names it. Absent when there is none, and then the note says why. */
  approval?: string;
  note: Note;
}

interface Pull {
  number: number;
  author: string | undefined;
  headSha: string;
}

/** Asks GitHub, not the event, so that running a failed check again finds a later approval. */
export async function findApproval(run: Run): Promise<Approval> {
  try {
    const api = await run.connect();
    const pull = await pullOf(run, api);
    const reviewers = await approvingReviewers(api, pull);
    const commit = `\`${pull.headSha.slice(0, 7)}\``;
    const approver = await firstApprover(run, reviewers);
    if (approver) {
      const approval = `\`${approver}\` approved this at ${commit}.`;
      return { approval, note: { level: 'info', text: approval } };
    }
    const text = `This waits for ${listedNames(run.inputs.approvers, 'or')} to approve ${commit}. The author's own approval, and one of an earlier commit, do not count.`;
    return { note: { level: 'info', text } };
  } catch (error) {
    const text = `checkrein could not tell whether an approver has approved. ${reasonOf(error)}`;
    return { note: { level: 'warning', text } };
  }
}

/** A merge queue's commit has no reviews, so it goes by those of the pull request that it adds. */
async function pullOf({ context: { event } }: Run, { rest, repo }: Api): Promise<Pull> {
  if (event.kind === 'pull-request') return event;
  const number = event.kind === 'merge-group' ? event.number : undefined;
  if (number === undefined) throw new Failure('The event names no pull request.');
  const { data } = await rest.pulls.get({ ...repo, pull_number: number });
  return { number, author: data.user.login, headSha: data.head.sha };
}

/** Those whose last word is an approval of the head commit. A comment is no such word. */
async function approvingReviewers({ rest, paginate, repo }: Api, pull: Pull): Promise<string[]> {
  const query = { ...repo, pull_number: pull.number, per_page: 100 };
  const reviews = await paginate(rest.pulls.listReviews, query);
  const verdicts = reviews.filter(({ state }) => state !== 'COMMENTED' && state !== 'PENDING');
  const last = new Map(verdicts.map((review) => [review.user?.login, review]));
  return [...last].flatMap(([login, { state, commit_id }]) =>
    login && !isSame(login, pull.author) && state === 'APPROVED' && commit_id === pull.headSha
      ? login
      : [],
  );
}

async function firstApprover(
  { inputs, context }: Run,
  reviewers: string[],
): Promise<string | undefined> {
  const names = inputs.approvers.map((name) => name.replace(/^@/, ''));
  const named = reviewers.find((login) => names.some((name) => isSame(name, login)));
  if (named !== undefined || reviewers.length === 0) return named;

  const connect = connection(context, inputs.approversToken);
  const failures: string[] = [];
  for (const team of names.filter((name) => name.includes('/'))) {
    const member = await memberAmong(await connect(), team, reviewers);
    if (member === null) failures.push(`@${team}`);
    else if (member !== undefined) return member;
  }
  if (failures.length === 0) return undefined;
  throw new Failure(
    `The token cannot see ${listedNames(failures, 'and')}. The workflow's own token reads no team: give \`approvers-token\` one that can read the organisation's members.`,
  );
}

/** Null when the team cannot be seen, which GitHub answers as it does for a stranger to it. */
async function memberAmong(
  { rest }: Api,
  team: string,
  logins: string[],
): Promise<string | undefined | null> {
  const [org = '', team_slug = ''] = team.toLowerCase().split('/');
  if (!(await unless([403, 404], rest.teams.getByName({ org, team_slug })))) return null;
  for (const username of logins) {
    const request = rest.teams.getMembershipForUserInOrg({ org, team_slug, username });
    if ((await unless([404], request))?.data.state === 'active') return username;
  }
  return undefined;
}

function isSame(login: string, other: string | undefined): boolean {
  return login.toLowerCase() === other?.toLowerCase();
}
