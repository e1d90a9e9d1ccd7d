import { setTimeout as sleep } from 'node:timers/promises';
import { ApiFailure } from './failure.js';
import { isReply, rateLimitWait, retryAfter, type Reply } from './reply.js';

const MAX_RETRIES = 3;
/** A runner is paid for by the minute, so a longer wait is reported and not sat out. */
const MAX_WAIT_SECONDS = 300;

const backoff = (attempt: number): number => 2 ** attempt / 2;

/** Waits out rate limits and, where a request may safely be sent twice, GitHub's own faults. */
export async function withRetries<Result>(
  send: () => Promise<Result>,
  repeatable: boolean,
): Promise<Result> {
  const waitFor = (reply: Reply, attempt: number): number | undefined =>
    repeatable && reply.status >= 500
      ? (retryAfter(reply) ?? backoff(attempt))
      : rateLimitWait(reply, attempt);

  for (let attempt = 0; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      const wait = isReply(error) && attempt < MAX_RETRIES ? waitFor(error, attempt) : undefined;
      if (wait === undefined || wait > MAX_WAIT_SECONDS) throw error;
      await sleep(wait * 1000);
    }
  }
}

/** Spread into the parameters of a request made through `writeOnce`. */
export const NOT_REPEATABLE = { request: { repeatable: false } };

/**
 * Makes a write that must not happen twice. A 5xx does not say whether the write took effect, and
 * a 422 may mean that it already had, so `landed` looks for its result before it is sent again.
 */
export async function writeOnce<Result>(
  write: () => Promise<Result>,
  landed: () => Promise<Result | undefined>,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof ApiFailure) || (error.status < 500 && error.status !== 422)) {
        throw error;
      }
      await sleep(backoff(attempt) * 1000);
      const result = await landed();
      if (result !== undefined) return result;
      if (error.status === 422 || attempt === MAX_RETRIES) throw error;
    }
  }
}
