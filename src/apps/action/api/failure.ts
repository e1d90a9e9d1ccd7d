import { maskText } from '../../../files/secrets/mask.js';
import { Failure } from '../../../lib/failure.js';

/** A request to GitHub that failed, worded with what the user can do about it. */
export class ApiFailure extends Failure {
  constructor(
    message: string,
    readonly status: number,
    /** The token or the repository's settings forbid it, so no rerun will help. */
    readonly denied = false,
  ) {
    super(message);
  }
}

/** Resolves to undefined where GitHub answers with one of these statuses. */
export async function unless<Result>(
  statuses: number[],
  request: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ApiFailure && statuses.includes(error.status)) return undefined;
    throw error;
  }
}

/**
 * Why some work with the API ended. An answer of the wrong shape can break any code that reads it,
 * and the report must outlast that, so no error is thrown on.
 */
export function reasonOf(error: unknown): string {
  if (error instanceof Failure) return error.message;
  return `An answer from GitHub could not be used (${maskText(String(error))}).`;
}
