import { RE2JS } from 're2js';
import { attempt } from '../attempt.js';

// A pull request controls both the patterns and the texts, so these run on RE2, which never
// backtracks. It is also the engine that Gemini CLI uses.

export type Matcher = (text: string) => boolean;

const GLOB_TOKEN = /(?<=^|\/)\*\*(?:\/|$)|\*+|\?|\[[!^]?[^[\]/]+\]|\\?./gs;
const GLOB_SPECIAL = /\/?\*\*\/?|[*?\\]|\[[^[\]/]+\]/;
const EXPRESSION_TOKEN =
  /\\x\{\w*\}|\\x..|\\[pP](?:\{\w*\}|.)|\\\d+|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]?|\{[\d,]*\}|./gs;

/** Looks for an expression anywhere in a text. One that RE2 refuses matches nothing. */
export function expressionMatcher(source: string): Matcher {
  let program: RE2JS | null | undefined;
  return (text) => {
    if (program === undefined) program = attempt(() => RE2JS.compile(source)) ?? null;
    return program?.test(text) ?? false;
  };
}

export function quoteExpression(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** Pieces of text that every match holds: the plain runs outside groups. It may miss some. */
export function expressionLiterals(source: string): string[] {
  if (/\\Q|\[:/.test(source)) return [];
  const runs: string[] = [];
  let run = '';
  let depth = 0;

  for (const token of source.match(EXPRESSION_TOKEN) ?? []) {
    if (token === '|' && depth === 0) return [];
    if (depth === 0 && /^(?:\\\W|[^$()*+.?[\\^{|])$/.test(token)) {
      run += token.slice(-1);
      continue;
    }
    runs.push(/^[*?{]/.test(token) ? run.slice(0, -1) : run);
    run = '';
    if (token === '(') depth++;
    if (token === ')') depth--;
  }
  return [...runs, run];
}

/** A glob over whole paths, in which only a `**` segment crosses folders. */
export function globMatcher(glob: string, { ignoreCase = false } = {}): Matcher {
  const source = glob.replace(GLOB_TOKEN, (token: string, at: number) => {
    if (token === '**/') return '(?:.*/)?';
    if (token === '**' && at + 2 === glob.length && (at === 0 || glob[at - 1] === '/')) return '.+';
    if (token.startsWith('*')) return '[^/]*';
    if (token === '?') return '[^/]';
    if (token.length > 2 && token.startsWith('[')) return token.replace('[!', '[^');
    return quoteExpression(token.slice(-1));
  });
  return expressionMatcher(`(?s${ignoreCase ? 'i' : ''})^${source}$`);
}

export function globLiterals(glob: string): string[] {
  return glob.split(GLOB_SPECIAL);
}

/** Whether a text is these pieces in order, with anything at all between one and the next. */
export function matchesPieces([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let end = first.length;
  for (const piece of rest) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.slice(end).endsWith(last);
}
