import { countUpTo } from '../../lib/collections/count-up-to.js';
import type { Position } from './model.js';
import type { Member } from './syntax.js';
import type { KeyPath } from './value.js';

/** Turns offsets into positions. The lines are indexed once, on first use. */
export function positionFinder(text: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(text);
    const line = countUpTo(starts, offset) || 1;
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

interface Spot {
  offset: number;
  children?: Map<string | number, Spot>;
}

/** Finds where a key path starts, or its nearest present ancestor. Indexed once, on first use. */
export function offsetFinder(members: () => Member[]): (path: KeyPath) => number {
  let root: Spot | undefined;
  return (path) => {
    root ??= withMembers({ offset: 0 }, members());
    let spot = root;
    for (const key of path) {
      const child = spot.children?.get(key);
      if (!child) break;
      spot = child;
    }
    return spot.offset;
  };
}

function withMembers(parent: Spot, members: Member[]): Spot {
  for (const { path, start, node, lost } of members) {
    if (lost) continue;
    let spot = parent;
    for (const key of path) {
      const children = (spot.children ??= new Map<string | number, Spot>());
      spot = children.get(key) ?? { offset: start };
      children.set(key, spot);
    }
    // A table's own header is a better place than a longer one that implied it earlier.
    spot.offset = start;
    if (node.members) withMembers(spot, node.members);
  }
  return parent;
}
