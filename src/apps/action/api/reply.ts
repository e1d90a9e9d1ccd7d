import { clipped } from '../../../lib/output/safe-text.js';
import { ApiFailure } from './failure.js';

/** The error that Octokit throws. A request that got no answer has status 500 and no response. */
export interface Reply extends Error {
  status: number;
  response?: { headers: Record<string, string | number | undefined> };
}

/** Comments and labels go through the issues API, but here they are always on a pull request. */
const PERMISSIONS: [RegExp, string][] = [
  [/\/(?:pulls|comments|labels)\b/, 'pull-requests'],
  [/\/issues\b/, 'issues'],
];

const NOT_FROM_GITHUB =
  "The answer was not one of GitHub's API. A proxy may stand in the way, or GITHUB_API_URL may be wrong.";

export function isReply(error: unknown): error is Reply {
  return error instanceof Error && 'status' in error && typeof error.status === 'number';
}

/**
 * A proxy may answer in GitHub's place, with a page of its own and status 200. That is thrown as the
 * bad gateway which it is, so it is retried, and a write that it may have swallowed is looked for.
 */
export function requireJson<
  Answer extends NonNullable<Reply['response']> & { status: number; data: unknown },
>(response: Answer): Answer {
  const { status, data } = response;
  const isJson =
    Array.isArray(data) || (data?.constructor === Object && Object.keys(data).length > 0);
  if (status === 204 || isJson) return response;
  throw Object.assign(new Error(NOT_FROM_GITHUB), { status: 502, response });
}

/** The seconds that GitHub asks us to wait, or undefined when this is no rate limit. */
export function rateLimitWait(reply: Reply, attempt: number): number | undefined {
  if (reply.status !== 403 && reply.status !== 429) return undefined;
  const stated = retryAfter(reply);
  if (stated !== undefined) return stated;

  const headers = reply.response?.headers ?? {};
  const reset = Number(headers['x-ratelimit-reset']);
  if (headers['x-ratelimit-remaining'] === '0' && reset > 0) {
    return Math.max(reset - Date.now() / 1000, 0) + 1;
  }
  // A secondary limit may come with no header, and then only its text tells it from a refusal.
  return reply.status === 429 || /rate limit/i.test(reply.message) ? 60 * 2 ** attempt : undefined;
}

export function retryAfter(reply: Reply): number | undefined {
  const seconds = Number(reply.response?.headers['retry-after']);
  return seconds >= 0 ? seconds : undefined;
}

/** `route` is a template such as `/repos/{owner}/{repo}/pulls`, or the address of a next page. */
export function explain(reply: Reply, method: string, route: string): ApiFailure {
  const { status } = reply;
  if (reply.message === NOT_FROM_GITHUB) return new ApiFailure(NOT_FROM_GITHUB, status);
  const said = /^\s*</.test(reply.message)
    ? 'a web page'
    : clipped(reply.message.replace(/ - https?:\S+$/, ''), 300);
  const wait = rateLimitWait(reply, 0);

  if (wait !== undefined) {
    const minutes = Math.max(Math.ceil(wait / 60), 1);
    return new ApiFailure(`GitHub's rate limit is used up. Run again in ${minutes} min.`, status);
  }
  if (!reply.response) return new ApiFailure(`GitHub could not be reached (${said}).`, status);
  if (status >= 500) return new ApiFailure(`GitHub answered ${status}. Run again later.`, status);
  if (status === 401) {
    return new ApiFailure('GitHub rejected `github-token`: it is wrong or has expired.', 401, true);
  }
  if (said.includes('not permitted to create or approve pull requests')) {
    const advice =
      'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, ' +
      'General, in both the repository and its organisation, or give `github-token` the token of ' +
      'a GitHub App.';
    return new ApiFailure(advice, status, true);
  }
  // GitHub answers 404 for what a token may not see, and for some writes that it may not make.
  if (status === 403 || status === 404) {
    const scope = PERMISSIONS.find(([pattern]) => pattern.test(route))?.[1] ?? 'contents';
    const permission = `${scope}: ${method === 'GET' ? 'read' : 'write'}`;
    const advice = `This needs the permission \`${permission}\`.`;
    return new ApiFailure(`GitHub answered ${status} (${said}). ${advice}`, status, true);
  }
  return new ApiFailure(`GitHub answered ${status} (${said}).`, status);
}
