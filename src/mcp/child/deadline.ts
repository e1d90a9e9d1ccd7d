/** Node runs a timer that is longer than this at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function timerMilliseconds(seconds: number): number {
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
}

/** The result of `work`, or undefined when the time is up first. */
export async function within<Result>(
  seconds: number,
  work: Promise<Result>,
): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), timerMilliseconds(seconds));
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
