/** A reason why checkrein could not run, worded for the user. It ends a command with exit 2. */
export class Failure extends Error {}

/** Whatever ended a run, for the user. It may quote a file, so it has to be masked. */
export function describeError(error: unknown): string {
  if (error instanceof Failure) return error.message;
  // The system's own errors, such as a file that may not be read, name their cause well enough.
  if (error instanceof Error && 'syscall' in error) return error.message;
  return `This is a fault in checkrein itself.\n${error instanceof Error ? error.stack : String(error)}`;
}
