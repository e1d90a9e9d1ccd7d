/**
 * Stands in a word for text that is only known once the script runs, such as the value of `$X`.
 * No shell can pass this character on, and it survives being parsed again behind `sh -c`.
 */
export const UNKNOWN = '\0';

export function isKnown(word: string): boolean {
  return !word.includes(UNKNOWN);
}
