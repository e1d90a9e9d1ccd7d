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
