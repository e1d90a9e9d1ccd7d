import { parse } from '@babel/parser';
import { attempt } from '../../lib/attempt.js';

/** What a syntax tree says only of how the text is laid out. */
const LAYOUT = new Set(['start', 'end', 'loc', 'extra', 'raw', 'shorthand', 'comments', 'errors']);

interface SyntaxNode {
  type?: string;
  computed?: boolean;
  key?: { name?: string; value?: unknown };
  body?: unknown;
}

/** Whether two JavaScript modules differ only as a formatter would make them. Neither is run. */
export function isSameProgram(one: string, other: string): boolean {
  const outline = outlineOf(one);
  return outline !== undefined && outline === outlineOf(other);
}

function outlineOf(text: string): string | undefined {
  const options = { sourceType: 'module', attachComment: false } as const;
  return attempt(() => JSON.stringify(parse(text, options).program, withoutLayout));
}

function withoutLayout(this: SyntaxNode, key: string, value: SyntaxNode | null): unknown {
  if (LAYOUT.has(key)) return undefined;
  // A property's name may gain or lose its quotes.
  if (key === 'key' && !this.computed) return String(this.key?.name ?? this.key?.value);
  // The one statement of an `if` or a loop may gain or lose its braces.
  const isClause = /^(?:If|For\w*|While)Statement$/.test(this.type ?? '');
  if (!isClause || value?.type !== 'BlockStatement' || !Array.isArray(value.body)) return value;
  return value.body.length === 1 ? (value.body[0] as unknown) : value;
}
