import { UNKNOWN } from '../../../model/programs/arguments.js';
import { LITERAL } from './literals.js';

/** Code whose strings have been numbered, and what is known of the names in it. */
export interface Listing {
  literals: string[];
  /** The variables that were last given a plain value. */
  constants: Map<string, string>;
  home: string;
}

/** No call that the guard follows has longer arguments, and a limit keeps the search linear. */
const LONGEST_ARGUMENTS = 600;

/** The arguments that start at `start`, up to the closing bracket or the end of the statement. */
export function argumentsAt(code: string, start: number): { items: string[]; end: number } {
  const isBracketed = code[start] === '(';
  const items = [''];
  let depth = 0;
  let at = start + Number(isBracketed);
  for (; at < Math.min(code.length, start + LONGEST_ARGUMENTS); at++) {
    const character = code.charAt(at);
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character) && depth-- === 0) break;
    if (depth === 0 && !isBracketed && ';\n|&'.includes(character)) break;
    items.push(character === ',' && depth === 0 ? '' : `${items.pop() ?? ''}${character}`);
  }
  const plain = items.map((item) => item.replace(/\s(?:or|and|if|unless|do)\b[^]*/, '').trim());
  return { items: plain.filter(Boolean), end: at + 1 };
}

const HOME = new RegExp(
  String.raw`[\w.]*\b(?:home|homedir|getenv|environ(?:\.get)?|ENV|env)\s*(?:[([{]\s*(?:${LITERAL}|(\w*))\s*[)\]}]|\.(HOME))|\bDir\.home\b`,
  'g',
);
const PART = new RegExp(
  String.raw`${LITERAL}|[$A-Za-z_][\w$]*(?:(?:\.|::)\w+)*(\s*\()?|[,/~\0]`,
  'g',
);
const JOINER =
  /\b(?:join|joinpath|resolve|Path|Pathname\.new|expanduser|expand_path|abspath|realpath|str|Request|URL|URI)$/;
const HERE = /\b(?:cwd|getcwd|pwd)$/;

/** The text that an expression comes to, as far as it is made of strings and joined paths. */
export function textOf(expression: string, { literals, constants, home }: Listing): string {
  const plain = expression
    .replace(/^\w+\s*=(?!=)/, '')
    .replace(/\brequire\(«\d+»\)/g, 'module')
    .replace(HOME, (whole: string, at?: string, key?: string, field?: string) => {
      const name = at === undefined ? key || field : literals[Number(at)];
      return name === 'HOME' || (!name && /home/.test(whole)) ? ' ~ ' : ` ${UNKNOWN} `;
    });

  const parts = [...plain.matchAll(PART)].map(([part, at, bracket]) => {
    if (at !== undefined) return literals[Number(at)] ?? UNKNOWN;
    if (part === ',') return '/';
    if (part.length === 1 && '/~'.includes(part)) return part;
    if (bracket === undefined) return constants.get(part) ?? UNKNOWN;
    const callee = part.slice(0, -bracket.length);
    if (HERE.test(callee)) return '.';
    return JOINER.test(callee) ? '' : UNKNOWN;
  });
  return parts.join('').replace(/^~(?=$|\/)/, () => home);
}

/** The texts of a list such as `["git", "push"]`, or else the one text of an expression. */
export function textsOf(expression: string, listing: Listing): string[] {
  const list = /^(?:\w+\s*=\s*)?\[([^]*)\]$/.exec(expression)?.[1];
  const items = list === undefined ? [expression] : argumentsAt(`(${list})`, 0).items;
  return items.map((item) => textOf(item, listing));
}
