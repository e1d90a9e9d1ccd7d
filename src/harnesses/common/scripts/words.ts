import type { Word, WordPart } from 'unbash';

// A word of a command line, with a stand-in for each part that is filled in when it runs.

export const PROJECT_ROOT = '\uE000';
export const GIT_ROOT = '\uE001';
export const UNKNOWN_PART = '\uE002';

/** What agents call the project's folder. Whether one of them sets it is another question. */
export const PROJECT_VARIABLE = /^(?:[A-Z]+_PROJECT_(?:DIR|ROOT)|GEMINI_CWD)$/;

/** The variables that the command line has set so far. */
export type Variables = ReadonlyMap<string, string>;

export function expandedWord(word: Word, variables: Variables): string {
  if (word.text.startsWith('~')) return UNKNOWN_PART;
  return word.parts?.map((part) => expandedPart(part, variables)).join('') ?? word.value;
}

function expandedPart(part: WordPart, variables: Variables): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return part.value;
    case 'DoubleQuoted':
      return part.parts.map((inner) => expandedPart(inner, variables)).join('');
    case 'SimpleExpansion':
      return valueOf(part.text.slice(1), variables);
    case 'ParameterExpansion': {
      const isWhole = !part.operation || /^:?[-=?]$/.test(part.operation.operator);
      return isWhole && !part.prefix ? valueOf(part.parameter, variables) : UNKNOWN_PART;
    }
    case 'CommandExpansion':
      if (/^(?:\$\(|`)\s*git rev-parse --show-toplevel/.test(part.text)) return GIT_ROOT;
      return /^(?:\$\(|`)pwd[)`]$/.test(part.text) ? '.' : UNKNOWN_PART;
    default:
      return UNKNOWN_PART;
  }
}

function valueOf(name: string, variables: Variables): string {
  if (name === 'PWD') return '.';
  return variables.get(name) ?? (PROJECT_VARIABLE.test(name) ? PROJECT_ROOT : UNKNOWN_PART);
}
