// A timeout is faulted only where its number is one that people write in the other unit.

/** For a number that is taken as milliseconds. */
export function looksLikeSeconds(value: number): boolean {
  return value > 0 && value < 1000 && (value < 100 || value % 60 === 0);
}

/** For a number that is taken as seconds. Whole hours, such as 7200, are no round thousands. */
export function looksLikeMilliseconds(value: number): boolean {
  return value >= 1000 && value % 500 === 0;
}

/** A long time, given in seconds, as a person would say it. */
export function longTime(seconds: number): string {
  return seconds < 7200
    ? `${Math.round(seconds / 60)} minutes`
    : `${Math.round(seconds / 3600)} hours`;
}
