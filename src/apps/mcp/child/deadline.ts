/** Node runs a timer that is longer than this at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The result of `work`, or undefined when the time is up first. */
export async function within<Result>(
  seconds: number,
  work: Promise<Result>,
): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
