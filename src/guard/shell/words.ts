import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { isKnown, UNKNOWN } from '../../model/programs/arguments.js';
import { expandBraces } from './braces.js';
import { expandGlob, protect, unprotect } from './globs.js';
import { spend, variable, type ShellState } from './scope.js';
import { watchSources } from './sources.js';

/** Marks where an expansion splits a word in two. */
const BREAK = '\x01';

export interface Expansion {
  scope: ShellState;
  /** Walks the script of a substitution, and gives what it would print. */
  capture(script: ParsedScript): string;
}

/** The words that a program would receive for this one. */
export function expandWord(word: Word, expansion: Expansion): string[] {
  const { scope } = expansion;
  const isQuoted = /['"]/.test(word.text);
  const patterns = expandBraces(patternOf(word, expansion), (work) => spend(scope, work)).flatMap(
    (pattern) => pattern.split(BREAK),
  );
  spend(scope, patterns.length);
  return patterns
    .filter((pattern) => pattern !== '' || isQuoted)
    .flatMap((pattern) => expandGlob(withHome(pattern, scope), scope));
}

/** The text of a word where the shell neither splits nor globs it, as in an assignment. */
export function expandText(word: Word, expansion: Expansion): string {
  if (word.parts && !word.text.startsWith('~')) return expandParts(word.parts, expansion);
  return unprotect(withHome(patternOf(word, expansion), expansion.scope)).replaceAll(BREAK, ' ');
}

export function expandParts(parts: readonly WordPart[], expansion: Expansion): string {
  const text = parts.map((part) => quoted(part, expansion)).join('');
  spend(expansion.scope, text.length / 64);
  return unprotect(text).replaceAll(BREAK, ' ');
}

function withHome(pattern: string, scope: ShellState): string {
  return /^~(?:$|\/)/.test(pattern) ? protect(scope.trace.site.home) + pattern.slice(1) : pattern;
}

/** The word with its values filled in, and whatever was quoted protected by backslashes. */
function patternOf(word: Word, expansion: Expansion): string {
  if (!word.parts) return joinLines(word.text);
  return word.parts.map((part) => unquoted(part, expansion)).join('');
}

function joinLines(text: string): string {
  return text.replace(/\\[^]/g, (pair) => (pair === '\\\n' ? '' : pair));
}

function unquoted(part: WordPart, expansion: Expansion): string {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
      return joinLines(part.text);
    case 'BraceExpansion':
      if (!part.parts) return part.text;
      return `{${part.parts.map((inner) => unquoted(inner, expansion)).join('')}}`;
    case 'SimpleExpansion':
    case 'ParameterExpansion':
    case 'CommandExpansion':
      return valuesOf(part, expansion)
        .join(' ')
        .replace(/[\\{},~]/g, '\\$&')
        .replace(/\s+/g, BREAK);
    default:
      return quoted(part, expansion);
  }
}

function quoted(part: WordPart, expansion: Expansion): string {
  if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') {
    return part.parts.map((inner) => quoted(inner, expansion)).join('');
  }
  const values = valuesOf(part, expansion);
  spend(expansion.scope, values.length / 4);
  return values.map(protect).join(BREAK);
}

function valuesOf(part: WordPart, expansion: Expansion): string[] {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'SimpleExpansion':
      return variable(expansion.scope, part.text.slice(1)) ?? [UNKNOWN];
    case 'ParameterExpansion':
      return parameter(part, expansion);
    case 'CommandExpansion':
      return [part.script ? expansion.capture(part.script).trimEnd() : UNKNOWN];
    case 'ProcessSubstitution': {
      const { contents, origins } = expansion.scope.trace;
      const sources = watchSources(expansion.scope);
      const output = part.script ? expansion.capture(part.script) : UNKNOWN;
      const path = `/dev/fd/${63 + contents.size}`;
      contents.set(path, output);
      origins.set(path, sources());
      return [path];
    }
    default:
      return unresolved(part, expansion);
  }
}

function parameter(part: ParameterExpansionPart, expansion: Expansion): string[] {
  const { operation, prefix, index } = part;
  const values = variable(expansion.scope, part.parameter);
  if (prefix || (index && !/^(?:[@*]|\d+)$/.test(index.text))) return unresolved(part, expansion);

  if (operation?.type === 'Remove' && values) {
    const affix = expandText(operation.operand, expansion);
    return values.map((value) => withoutAffix(value, affix, operation.operator));
  }
  if (operation?.type === 'Default') {
    const fallback = expandText(operation.operand, expansion);
    // `${FORCE:+-f}` is a branch, and counts as taken unless the script has emptied the variable.
    if (operation.operator.endsWith('+')) return [values?.join('') === '' ? '' : fallback];
    if (values?.join('')) return values;
    return [operation.operator.endsWith('?') ? UNKNOWN : fallback];
  }
  if (operation || !values) return unresolved(part, expansion);
  const position = Number(index?.text);
  return Number.isNaN(position) ? values : values.slice(position, position + 1);
}

/** `${name%.bak}` and `${name#./}`. What a pattern would remove is not worked out. */
function withoutAffix(value: string, affix: string, operator: string): string {
  if (/[*?[]/.test(affix) || !isKnown(affix)) return UNKNOWN;
  if (operator.startsWith('#')) return value.startsWith(affix) ? value.slice(affix.length) : value;
  return value.endsWith(affix) ? value.slice(0, value.length - affix.length) : value;
}

/** Its value cannot be told, but any command inside it still runs. */
function unresolved(node: SyntaxNode, expansion: Expansion): string[] {
  forEachChild(node, (child) => {
    if (child.type === 'Script') expansion.capture(child);
    else unresolved(child, expansion);
  });
  return [UNKNOWN];
}
