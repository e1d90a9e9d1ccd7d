// All that is shown passes through here, so here a token is masked wherever it came from: a file's
// name, an argument, an error of the system. Secrets that only their context gives away are masked earlier.
import { jsonWithoutTokens, withoutTokens } from '../tokens/shapes.js';

/**
 * Control characters, and those that reorder or hide text. Tabs and line ends are let through, and
 * so is a byte order mark at the start of a patch's line, because the patch needs them to apply.
 */
const UNSEEN =
  /[\p{Cc}\u061C\u200B\u200E\u200F\u2028-\u202E\u2060-\u2069\uFEFF](?<![\t\n]|\r(?=\n)|^[ +-]\uFEFF)/gmu;

/**
 * Our own colours travel as noncharacters, which Unicode sets aside for a program's private use.
 * So an escape character is always foreign, and `forLog` can run after a text has been painted.
 */
const STYLE_CODES = { reset: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const FIRST_MARK = 0xfdd0;
const MARKS = /[\uFDD0-\uFDD6]/g;

export type Style = keyof typeof STYLE_CODES;

export function styleMark(style: Style): string {
  return String.fromCharCode(FIRST_MARK + Object.keys(STYLE_CODES).indexOf(style));
}

export function withoutStyles(text: string): string {
  return text.replace(MARKS, '');
}

/** Spells out the characters that a reader could not see, or that a terminal would obey. */
export function visible(text: string): string {
  return withoutTokens(text).replace(UNSEEN, unicodeEscape);
}

/** The same on one line, for a name or a message that comes from a repository. */
export function oneLine(text: string): string {
  return visible(withoutStyles(text)).replace(/[\t\r\n]+/g, ' ');
}

/** At most `length` characters, ending in an ellipsis when some were cut. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  // What is left of a token that has been cut could no longer be recognised.
  return `${withoutTokens(text)
    .slice(0, length - 1)
    .replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/**
 * Makes text safe for a terminal and a CI log. GitHub's runner obeys a line that starts with `::`
 * after any white space, and `##[` anywhere. Styles become colours only when `colour` is set.
 */
export function forLog(text: string, colour = false): string {
  const codes = Object.values(STYLE_CODES);
  return visible(colour ? text : withoutStyles(text))
    .replace(MARKS, (mark) => `\x1B[${codes[mark.charCodeAt(0) - FIRST_MARK]}m`)
    .replace(/^([^\S\n]*)::/gm, '$1\\::')
    .replace(/##(?=(?:vso)?\[)/gi, '##\\');
}

/** JSON that is as safe in a log, and still parses to the same value. */
export function jsonForLog(value: unknown): string {
  return jsonWithoutTokens(JSON.stringify(value, null, 2))
    .replace(UNSEEN, unicodeEscape)
    .replace(/#(?=#(?:vso)?\[)/gi, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
