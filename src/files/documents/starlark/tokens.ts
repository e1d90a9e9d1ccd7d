import { Malformed, MAX_DEPTH, tooDeep, type Span } from '../syntax.js';

export interface Token extends Span {
  kind: 'string' | 'number' | 'name' | 'keyword' | 'symbol';
  text: string;
}

const KEYWORDS = new Set(
  'and break continue def elif else for if in lambda load not or pass return'.split(' '),
);
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);
const BLANK = /[ \r]+|#[^\n]*|\\\r?\n/y;
/** Between statements, a line with no code may hold tabs. Codex refuses one anywhere else. */
const BLANK_LINE = /\t[ \t\r]*(?=[#\n]|$)/y;
const STRING_START = /[rbf]{0,2}(?:"""|'''|"|')/y;
const WORD = /[A-Za-z_]\w*|\d[\w.]*/y;
/** No operator is three of one sign, as the markers of a merge conflict are. */
const SYMBOL = /(?!<<<|===|>>>)[-+*/%&|^~<>=!.,:;()[\]{}]/y;

/** The tokens of each logical line. Throws on what no Starlark program can hold. */
export function* logicalLines(text: string): Generator<Token[]> {
  const open: Token[] = [];
  let line: Token[] = [];
  let at = 0;
  while (at < text.length) {
    const blankEnd = endOf(BLANK, text, at) ?? (line.length === 0 && endOf(BLANK_LINE, text, at));
    if (blankEnd) {
      at = blankEnd;
    } else if (text[at] === '\n') {
      at++;
      if (open.length > 0 || line.length === 0) continue;
      yield line;
      line = [];
    } else {
      const token = tokenAt(text, at);
      checkSequence(line.at(-1), token);
      trackBrackets(open, token);
      line.push(token);
      at = token.end;
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) throw new Malformed(unclosed.start, 'This bracket is never closed.', 'Close it.');
  if (line.length > 0) yield line;
}

function tokenAt(text: string, start: number): Token {
  const symbolEnd = endOf(SYMBOL, text, start);
  if (symbolEnd) return { kind: 'symbol', start, end: symbolEnd, text: text.charAt(start) };

  const opened = endOf(STRING_START, text, start);
  if (opened) {
    const end = stringEnd(text, opened, text.slice(start, opened).replace(/^\w+/, ''));
    return { kind: 'string', start, end, text: text.slice(start, end) };
  }

  const end = endOf(WORD, text, start);
  if (end) {
    const word = text.slice(start, end);
    const kind = KEYWORDS.has(word) ? 'keyword' : /^\d/.test(word) ? 'number' : 'name';
    return { kind, start, end, text: word };
  }
  if (text[start] === '\t')
    throw new Malformed(start, 'Starlark allows no tab here.', 'Use spaces.');
  throw new Malformed(
    start,
    'This character has no meaning in Starlark.',
    'Put text in straight double quotes, and start a comment with `#`.',
  );
}

function stringEnd(text: string, from: number, fence: string): number {
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === fence[0] && text.startsWith(fence, at)) return at + fence.length;
    if (character === '\n' && fence.length === 1) break;
    if (character === '\\') at += text.startsWith('\r\n', at + 1) ? 2 : 1;
  }
  throw new Malformed(
    from - fence.length,
    'This string is never closed.',
    'Add the missing quote.',
  );
}

function checkSequence(previous: Token | undefined, token: Token): void {
  if (!previous) {
    if (token.kind !== 'symbol' || '([{+-~'.includes(token.text)) return;
    throw new Malformed(
      token.start,
      'No statement starts with this sign.',
      'Remove it. A comment starts with `#`.',
    );
  }
  if (isOperand(token) && (isOperand(previous) || isCloser(previous))) {
    throw new Malformed(token.start, 'A comma is missing before this.', 'Add the comma.');
  }
  if (token.text === ',' && previous.kind === 'symbol' && ',=([{'.includes(previous.text)) {
    throw new Malformed(token.start, 'A value is missing here.', 'Write it, or remove the comma.');
  }
}

function trackBrackets(open: Token[], token: Token): void {
  if (CLOSERS.has(token.text)) {
    if (open.push(token) > MAX_DEPTH) throw tooDeep(token.start);
  } else if (isCloser(token) && CLOSERS.get(open.pop()?.text ?? '') !== token.text) {
    throw new Malformed(
      token.start,
      'This bracket does not match the one that is open.',
      'Close the brackets in the order that they were opened.',
    );
  }
}

function isOperand({ kind }: Token): boolean {
  return kind === 'string' || kind === 'number' || kind === 'name';
}

function isCloser({ text }: Token): boolean {
  return text === ')' || text === ']' || text === '}';
}

/** Where a match that starts at this offset ends. */
function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
