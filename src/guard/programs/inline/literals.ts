import { UNKNOWN } from '../../../model/programs/arguments.js';

export type Language = 'python' | 'javascript' | 'ruby' | 'perl' | 'php' | 'awk';

/** The expression for what stands in the code in place of a string. Its group is the string's number. */
export const LITERAL = String.raw`«(\d+)»`;

const DOUBLE = String.raw`"(?:\\[^]|[^"\\])*"?`;
const SINGLE = String.raw`'(?:\\[^]|[^'\\])*'?`;
const BACKTICKS = '`(?:\\\\[^]|[^`\\\\])*`?';
const HASH_COMMENT = String.raw`(?<![$\w])#[^\n]*`;
const SLASH_COMMENT = String.raw`//[^\n]*|/\*[^]*?(?:\*/|$)`;
/** A quote inside a regular expression opens no string. */
const EXPRESSION = String.raw`(?<=(?:^|[(,=~!&|;{])\s{0,8})/(?:\\.|[^/\\\n]){1,200}/`;
const SHELL_QUOTE = String.raw`(?:\bqx|%x)[({][^)}]*[)}]?`;

const PIECES: Record<Language, string[]> = {
  python: [
    String.raw`(?:\b[rbfRBF]{1,2})?(?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${DOUBLE}|${SINGLE})`,
    HASH_COMMENT,
  ],
  javascript: [DOUBLE, SINGLE, BACKTICKS, SLASH_COMMENT, EXPRESSION],
  ruby: [DOUBLE, SINGLE, BACKTICKS, SHELL_QUOTE, HASH_COMMENT, EXPRESSION],
  perl: [DOUBLE, SINGLE, BACKTICKS, SHELL_QUOTE, HASH_COMMENT, EXPRESSION],
  php: [DOUBLE, SINGLE, BACKTICKS, HASH_COMMENT, SLASH_COMMENT],
  awk: [DOUBLE, HASH_COMMENT, EXPRESSION],
};

/** Code with its comments dropped and its strings numbered, so that neither is taken for a call. */
export function withoutLiterals(
  source: string,
  language: Language,
): { code: string; literals: string[] } {
  const literals: string[] = [];
  const code = source.replace(new RegExp(PIECES[language].join('|'), 'g'), (piece) => {
    if (/^[#/]/.test(piece)) return ' ';
    const [opening = ''] = /^(?:(?:qx|%x).|[a-z]*(?:"""|'''|.))/i.exec(piece) ?? [];
    const text = piece.slice(opening.length, /("""|''')$/.test(opening) ? -3 : -1);
    const mark = `«${literals.push(valueOf(text, opening, language)) - 1}»`;
    const runs = language !== 'javascript' && /^(?:`|qx|%x)/.test(opening);
    return runs ? ` system(${mark})` : mark;
  });
  return { code, literals };
}

function valueOf(text: string, opening: string, language: Language): string {
  const blank = blankIn(opening, language);
  const filled = blank ? text.replace(blank, UNKNOWN) : text;
  return filled.replace(/\\(["'`\\n])/g, (_, escaped: string) =>
    escaped === 'n' ? '\n' : escaped,
  );
}

/** What a string of this kind has filled in when the code runs. */
function blankIn(opening: string, language: Language): RegExp | undefined {
  if (language === 'python') return /f/i.test(opening) ? /\{[^{}]*\}/g : undefined;
  if (language === 'javascript') return opening === '`' ? /\$\{[^{}]*\}/g : undefined;
  if (opening === "'" || language === 'awk') return undefined;
  return language === 'ruby' ? /#\{[^{}]*\}/g : /\$\w+(?:\{\w*\})?/g;
}
