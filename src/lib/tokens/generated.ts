const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether a machine made it up, as against a person naming something. */
export function looksGenerated(text: string): boolean {
  if (UUID.test(text)) return true;

  let turns = 0;
  for (const [run] of text.matchAll(/[A-Za-z\d]{4,}/g)) {
    const digitTurns = count(run, /[A-Za-z](?=\d)|\d(?=[A-Za-z])/g);
    if (run.length >= 16 && digitTurns > 0 && count(run, /\d/g) >= 3) return true;
    if (run.length >= 20 && count(run, /[a-z][A-Z]/g) * 6 >= run.length) return true;
    if (digitTurns >= 2) turns += digitTurns;
  }
  return turns >= 5 && text.length >= 10;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
