/**
 * Whether `text` matches a pattern in which `*` is any run of characters and `?` is any one.
 * Only the latest star is ever retried, so the time is at most the product of the two lengths.
 */
export function matchesWildcard(pattern: string, text: string): boolean {
  let inPattern = 0;
  let inText = 0;
  let star = -1;
  let starText = 0;

  while (inText < text.length) {
    const expected = pattern[inPattern];
    if (expected === '*') {
      star = inPattern++;
      starText = inText;
    } else if (expected === '?' || expected === text[inText]) {
      inPattern++;
      inText++;
    } else if (star >= 0) {
      inPattern = star + 1;
      inText = ++starText;
    } else {
      return false;
    }
  }
  while (pattern[inPattern] === '*') inPattern++;
  return inPattern === pattern.length;
}

/** The same, for a pattern in which `?` is a character like any other. */
export function matchesStars(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text;
  const plain = (spelt: string): string => spelt.replaceAll('?', '\x02');
  return matchesWildcard(plain(pattern), plain(text));
}

/** Whether `wide` matches all that `narrow` does. It may miss a cover, and never invents one. */
export function coversWildcard(wide: string, narrow: string): boolean {
  // The narrower pattern is matched as text, which is sound unless a `?` could take one of its stars.
  return wide.includes('?') && narrow.includes('*')
    ? wide === narrow
    : matchesWildcard(wide, narrow);
}

/** The patterns that one stands for, where a closing ` *` also matches nothing at all. */
export function closingForms(pattern: string): string[] {
  return pattern.endsWith(' *') ? [pattern, pattern.slice(0, -2)] : [pattern];
}

/** `coversWildcard` for such patterns, of which `git push *` takes in a bare `git push`. */
export function coversWords(wide: string, narrow: string): boolean {
  return closingForms(narrow).every((text) =>
    closingForms(wide).some((pattern) => coversWildcard(pattern, text)),
  );
}
