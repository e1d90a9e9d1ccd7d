import { Malformed, type Member, type Node, type RawQuirk, type Reading } from '../syntax.js';
import { emptyTable, tableOf, type Table, type Value } from '../value.js';
import { stringValue } from './strings.js';
import { logicalLines, type Token } from './tokens.js';

/** A call with literal keyword arguments. Its one member is the parentheses, as `arguments`. */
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
  let inBlock = false;

  for (const tokens of logicalLines(text)) {
    const [name] = tokens;
    if (!name) continue;
    const { start } = name;
    const isIndented = start > 0 && /[ \t]/.test(text.charAt(start - 1));
    if (isIndented && !inBlock) {
      throw new Malformed(start, 'This line is indented outside a block.', 'Remove the indent.');
    }
    if (!isIndented) inBlock = tokens.at(-1)?.text === ':';

    const found = isIndented ? undefined : readArguments(tokens);
    if (!found) {
      quirks.push({ kind: 'opaque', offset: start });
      continue;
    }
    const members: [Member] = [{ path: ['arguments'], start, node: found.node }];
    calls.push({ path: [calls.length], start, node: { start, end: found.node.end, members } });
    value.push(tableOf(Object.entries({ call: name.text, arguments: found.value })));
  }
  return { value, quirks: () => quirks, members: () => calls };
}

/** Undefined unless the whole line is one call with literal keyword arguments. */
function readArguments(tokens: Token[]): Written | undefined {
  if (tokens[0]?.kind !== 'name' || tokens[1]?.text !== '(') return undefined;
  const rest = tokens.slice(1).reverse();
  const found = readContainer(rest, emptyTable());
  return rest.length === 0 ? found : undefined;
}

/** `rest` holds the tokens still to read, the next one last. */
function readContainer(rest: Token[], value: Table | Value[]): Written | undefined {
  const start = rest.pop()?.start ?? 0;
  const closer = Array.isArray(value) ? ']' : ')';
  const members: Member[] = [];

  for (let first = rest.at(-1); first && first.text !== closer; first = rest.at(-1)) {
    if (!Array.isArray(value) && !takeKeyword(rest, value)) return undefined;
    const item = readLiteral(rest);
    if (!item) return undefined;

    const key = Array.isArray(value) ? value.push(item.value) - 1 : first.text;
    if (!Array.isArray(value)) value[key] = item.value;
    const comma = rest.at(-1)?.text === ',' ? rest.pop()?.start : undefined;
    if (comma === undefined && rest.at(-1)?.text !== closer) return undefined;
    members.push({ path: [key], start: first.start, node: item.node, comma });
  }
  return { value, node: { start, end: rest.pop()?.end ?? start, members } };
}

function takeKeyword(rest: Token[], given: Table): boolean {
  const name = rest.pop();
  if (name?.kind !== 'name' || rest.pop()?.text !== '=') return false;
  if (!Object.hasOwn(given, name.text)) return true;
  throw new Malformed(name.start, 'This argument is given twice.', 'Keep one of the two.');
}

function readLiteral(rest: Token[]): Written | undefined {
  if (rest.at(-1)?.text === '[') return readContainer(rest, []);
  const token = rest.pop();
  const value = token && scalarOf(token);
  if (!token || value === undefined) return undefined;
  return { value, node: { start: token.start, end: token.end } };
}

function scalarOf(token: Token): Value | undefined {
  if (token.kind === 'string') return stringValue(token);
  if (token.kind === 'number') return /^\d{1,15}$/.test(token.text) ? +token.text : undefined;
  return CONSTANTS.get(token.text);
}
