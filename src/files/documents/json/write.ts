import { patch, type Source } from '../splice/patch.js';
import { eolOf, render, type Style } from '../splice/render.js';
import type { Node } from '../syntax.js';
import type { Value } from '../value.js';
import { readJsonTree } from './read.js';

/** Prettier's default. */
const WIDTH = 80;

export function writeJson(
  text: string,
  before: Value | undefined,
  after: Value,
  refold: Source['refold'],
): string {
  const { root } = readJsonTree(text);
  const style = styleOf(text, root);
  const at = { indent: '', column: 0 };
  if (!root) {
    const comments = text.trim() ? text.trimEnd() + style.eol : '';
    return comments + render(after, style, at) + style.eol;
  }

  const flat = Boolean(root.members?.length) && !text.slice(root.start, root.end).includes('\n');
  const written = patch({ text, style, refold }, { node: root, before, after }, { ...at, flat });
  return text.slice(0, root.start) + written + text.slice(root.end);
}

function styleOf(text: string, root: Node | undefined): Style {
  const first = root?.members?.[0];
  const opening = root && first ? text.slice(root.start + 1, first.start) : '\n';
  const isMinified = opening === '' && text[(first?.node.start ?? 0) - 1] === ':';
  const space = isMinified ? '' : ' ';
  return {
    eol: eolOf(text),
    step: /\n([ \t]+)$/.exec(opening)?.[1] ?? '  ',
    space,
    width: WIDTH,
    scalar: (value) => (typeof value === 'bigint' ? String(value) : JSON.stringify(value)),
    key: ([key]) => `${JSON.stringify(key)}:${space}`,
    braces: opening === '' ? ['{', '}'] : ['{ ', ' }'],
    spreadsTables: true,
    spreadsLists: root !== undefined && spreadsShortLists(text, root),
    trailingComma: false,
    ordered: true,
  };
}

/** Whether the file spreads a list that would fit on a line, as `JSON.stringify` does. */
function spreadsShortLists(text: string, { start, end, members = [] }: Node): boolean {
  if (members.some(({ node }) => node.members)) {
    return members.some(({ node }) => spreadsShortLists(text, node));
  }
  if (text[start] !== '[' || members.length === 0) return false;
  const width = members.reduce((sum, { node }) => sum + node.end - node.start + ', '.length, 0);
  return width < WIDTH / 2 && text.slice(start, end).includes('\n');
}
