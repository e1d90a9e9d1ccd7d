import { GitHub } from '@actions/github/lib/utils';
import { RELEASE } from '../../../lib/release.js';
import { explain, isReply, requireJson } from './reply.js';
import { withRetries } from './retry.js';

const TIMEOUT_MS = 60_000;

export type Octokit = InstanceType<typeof GitHub>;

/** Every request is retried where that is safe, and fails as an `ApiFailure`. */
export function createClient(baseUrl: string, token: string): Octokit {
  const octokit = new GitHub({
    baseUrl,
    auth: token || undefined,
    userAgent: `checkrein/${RELEASE}`,
  });

  octokit.hook.wrap('request', async (request, options) => {
    const send = async (): Promise<Awaited<ReturnType<typeof request>>> => {
      // The inner hooks are bound to this very object, so a copy would not reach them.
      options.request = { ...options.request, signal: AbortSignal.timeout(TIMEOUT_MS) };
      return requireJson(await request(options));
    };
    try {
      return await withRetries(send, options.request.repeatable !== false);
    } catch (error) {
      throw isReply(error) ? explain(error, options.method, options.url) : error;
    }
  });
  return octokit;
}
