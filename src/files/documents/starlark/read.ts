import { Malformed, type Member, type Node, type RawQuirk, type Reading } from '../syntax.js';
import { emptyTable, itemsOf, tableOf, type Table, type Value } from '../value.js';
import { boundNames, RULE_FUNCTIONS, unboundName } from './names.js';
import { stringValue } from './strings.js';
import { logicalLines, type Token } from './tokens.js';

/** A call with literal arguments. Its one member is the parentheses, as `arguments`. */
export interface Call extends Member {
  node: Node & { members: [Member] };
}

export interface StarlarkReading extends Reading {
  members(): Call[];
}

interface Written {
  value: Value;
  node: Node;
}

const CONSTANTS = new Map<string, Value>([
  ['True', true],
  ['False', false],
  ['None', null],
]);

export function readStarlark(text: string): StarlarkReading {
  const value: Table[] = [];
  const calls: Call[] = [];
  const quirks: RawQuirk[] = [];
  const lines = [...logicalLines(text)];
  const bound = boundNames(lines);
  let inBlock = false;

  for (const tokens of lines) {
    const [name] = tokens;
    if (!name) continue;
    const { start } = name;
    const isIndented = start > 0 && /[ \t]/.test(text.charAt(start - 1));
    if (isIndented && !inBlock) {
      throw new Malformed(start, 'This line is indented outside a block.', 'Remove the indent.');
    }
    if (!isIndented) inBlock = tokens.at(-1)?.text === ':';

    const found = isIndented || bound.has(name.text) ? undefined : readArguments(tokens);
    if (!found) {
      const unbound = unboundName(tokens, bound);
      quirks.push({ kind: 'opaque', offset: start });
      if (unbound) quirks.push({ kind: 'undefined-name', offset: unbound.start });
      continue;
    }
    const members: [Member] = [{ path: ['arguments'], start, node: found.node }];
    calls.push({ path: [calls.length], start, node: { start, end: found.node.end, members } });
    value.push(tableOf(Object.entries({ call: name.text, arguments: found.value })));
  }
  return { value, quirks: () => quirks, members: () => calls };
}

/** Undefined unless the whole line is one call with literal arguments whose names are known. */
function readArguments(tokens: Token[]): Written | undefined {
  if (tokens[0]?.kind !== 'name' || tokens[1]?.text !== '(') return undefined;
  const rest = tokens.slice(1).reverse();
  const found = readContainer(rest, emptyTable(), RULE_FUNCTIONS.get(tokens[0].text));
  const [comma] = rest;
  if (found && rest.length === 1 && comma?.text === ',') {
    throw new Malformed(comma.start, 'No comma follows a call.', 'Remove the comma.');
  }
  return rest.length === 0 ? found : undefined;
}

/** `rest` holds the tokens still to read, the next one last. */
function readContainer(
  rest: Token[],
  value: Table | Value[],
  parameters: readonly string[] = [],
): Written | undefined {
  const opener = rest.pop();
  const start = opener?.start ?? 0;
  const closer = opener?.text === '[' ? ']' : ')';
  const members: Member[] = [];
  const unnamed = parameters.toReversed();

  for (let first = rest.at(-1); first && first.text !== closer; first = rest.at(-1)) {
    const key = Array.isArray(value) ? value.length : takeName(rest, value, unnamed);
    const item = key === undefined ? undefined : readLiteral(rest);
    if (key === undefined || !item) return undefined;

    if (Array.isArray(value)) value.push(item.value);
    else value[key] = item.value;
    const comma = rest.at(-1)?.text === ',' ? rest.pop()?.start : undefined;
    if (comma === undefined && rest.at(-1)?.text !== closer) return undefined;
    members.push({ path: [key], start: first.start, node: item.node, comma });
  }
  return { value, node: { start, end: rest.pop()?.end ?? start, members } };
}

/** The name of the next argument. `unnamed` holds the parameters left for a position, next last. */
function takeName(rest: Token[], given: Table, unnamed: string[]): string | undefined {
  const [sign, name] = rest.slice(-2);
  if (name && sign?.text === ':') {
    throw new Malformed(sign.start, 'An argument takes `=`, not `:`.', 'Write `name = value`.');
  }
  if (name?.kind !== 'name' || sign?.text !== '=') {
    const isLate = name && unnamed.length === 0 && Object.keys(given).length > 0;
    if (!isLate || name.text === '*') return unnamed.pop();
    throw new Malformed(name.start, 'This argument needs its name.', 'Write `name = value`.');
  }
  if (Object.hasOwn(given, name.text)) {
    throw new Malformed(name.start, 'This argument is given twice.', 'Keep one of the two.');
  }
  rest.length -= 2;
  unnamed.length = 0;
  return name.text;
}

function readLiteral(rest: Token[]): Written | undefined {
  if (rest.at(-1)?.text === '[') return readContainer(rest, []);
  if (rest.at(-1)?.text === '(') return readParenthesised(rest);
  const token = rest.pop();
  const value = token && scalarOf(token);
  if (!token || value === undefined) return undefined;
  return { value, node: { start: token.start, end: token.end } };
}

/** A tuple is read as `None`: no rule function takes either one for a list. */
function readParenthesised(rest: Token[]): Written | undefined {
  const found = readContainer(rest, []);
  if (!found) return undefined;
  const { start, end, members: [first] = [] } = found.node;
  const isTuple = !first || first.comma !== undefined;
  return { value: isTuple ? null : (itemsOf(found.value)[0] ?? null), node: { start, end } };
}

function scalarOf(token: Token): Value | undefined {
  if (token.kind === 'string') return stringValue(token);
  if (token.kind === 'number') return /^\d{1,15}$/.test(token.text) ? +token.text : undefined;
  return CONSTANTS.get(token.text);
}
