import { closingForms, matchesWildcard } from '../../lib/matching/wildcard.js';

// In an OpenCode pattern `*` is any text, slashes included, and `?` is any one character. A
// closing ` *` also matches nothing at all, so `git push *` takes in a bare `git push`.

export function normalisePattern(pattern: string): string {
  const isNormal = !pattern.includes('\\') && !pattern.includes('**');
  return isNormal ? pattern : pattern.replaceAll('\\', '/').replace(/\*{2,}/g, '*');
}

export function matches(pattern: string, text: string): boolean {
  const plain = text.replaceAll('\\', '/');
  return closingForms(pattern).some((form) => matchesWildcard(form, plain));
}

/** Whether some text matches both patterns. */
export function overlap(left: string, right: string): boolean {
  return closingForms(left).some((one) =>
    closingForms(right).some((other) => plainOverlap(one, other)),
  );
}

function plainOverlap(left: string, right: string): boolean {
  if (!left.includes('*')) return matchesWildcard(right, left);
  if (!right.includes('*')) return matchesWildcard(left, right);

  // A star on each side can take up the other's middle, so only the two ends have to agree.
  const head = Math.min(left.indexOf('*'), right.indexOf('*'));
  const tail = Math.min(tailLength(left), tailLength(right));
  return (
    agree(left, 0, right, 0, head) &&
    agree(left, left.length - tail, right, right.length - tail, tail)
  );
}

function tailLength(pattern: string): number {
  return pattern.length - pattern.lastIndexOf('*') - 1;
}

function agree(
  left: string,
  inLeft: number,
  right: string,
  inRight: number,
  length: number,
): boolean {
  for (let step = 0; step < length; step++) {
    const [one, other] = [left[inLeft + step], right[inRight + step]];
    if (one !== other && one !== '?' && other !== '?') return false;
  }
  return true;
}
