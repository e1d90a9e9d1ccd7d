import type { Token } from './tokens.js';

/** The functions of a rules file, with the parameters that may be given by position. */
export const RULE_FUNCTIONS = new Map<string, readonly string[]>([
  [
    'prefix_rule',
    ['pattern', 'decision', 'match', 'not_match', 'justification', 'canonical_matching'],
  ],
  ['network_rule', []],
  ['host_executable', []],
]);

const BUILT_IN = new Set(
  `True False None abs all any bool bytes chr dict dir enumerate fail float getattr hasattr hash int
  len list max min ord range repr reversed sorted str tuple type zip`.split(/\s+/),
);

export function isPredeclared(name: string): boolean {
  return BUILT_IN.has(name) || RULE_FUNCTIONS.has(name);
}

/** Every name that these lines could bind. Scopes are not told apart, so it errs towards more. */
export function boundNames(lines: Token[][]): Set<string> {
  const binders = lines.flatMap((tokens) => [...assigned(tokens), ...declared(tokens)]);
  return new Set(binders.filter(({ kind }) => kind === 'name').map(({ text }) => text));
}

/** What stands before a statement's last `=`, outside all brackets. */
function assigned(tokens: Token[]): Token[] {
  let depth = 0;
  let end = 0;
  tokens.forEach(({ kind, text }, index) => {
    if (kind !== 'symbol') return;
    if ('([{'.includes(text)) depth++;
    else if (')]}'.includes(text)) depth--;
    else if (text === '=' && depth === 0) end = index;
  });
  return tokens.slice(0, end);
}

/** The variables of a loop, and the name and parameters of a function. */
function declared(tokens: Token[]): Token[] {
  if (tokens[0]?.text === 'def') return tokens;
  let until: string | undefined;
  return tokens.filter(({ text }) => {
    if (text === until) until = undefined;
    else if (text === 'for') until = 'in';
    else if (text === 'lambda') until = ':';
    return until !== undefined;
  });
}

/** The first name that a line uses and that nothing defines. */
export function unboundName(tokens: Token[], bound: Set<string>): Token | undefined {
  return tokens.find(({ kind, text }, index) => {
    const isLabel = tokens[index - 1]?.text === '.' || tokens[index + 1]?.text === '=';
    return kind === 'name' && !isLabel && !bound.has(text) && !isPredeclared(text);
  });
}
