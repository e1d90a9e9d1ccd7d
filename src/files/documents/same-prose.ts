import { parseDocument, splitBom } from './parse.js';
import { isSame } from './splice/same.js';

const FRONTMATTER = /^---\r?\n[^]*?^---\r?$/m;
const CODE_BLOCK = /(^[ \t]*(?:```|~~~)[^]*?^[ \t]*(?:```|~~~).*$|^(?: {4}|\t).*$)/m;

/** Whether two Markdown files differ only in the spelling of their frontmatter and in wrapping. */
export function isSameProse(one: string, other: string): boolean {
  const [first, second] = [one, other].map((text) => parseDocument('frontmatter', text).document);
  if (!first || !second || first.quirks.length !== second.quirks.length) return false;
  const hasSameMark = splitBom(one)[0] === splitBom(other)[0];
  return hasSameMark && isSame(first.value, second.value) && wordsOf(one) === wordsOf(other);
}

/** Every second part is code, whose white space counts. */
function wordsOf(text: string): string {
  const parts = splitBom(text)[1]
    .replaceAll('\r\n', '\n')
    .replace(FRONTMATTER, '')
    .split(CODE_BLOCK);
  return parts
    .map((part, at) => (at % 2 === 1 ? part : part.trim().replace(/\s+/g, ' ')))
    .join('\n');
}
