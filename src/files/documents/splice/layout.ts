import type { Member, Node } from '../syntax.js';

/** A member of a bracketed list or table, with the blanks and comments around it. */
export interface Cell {
  /** From the line break before it, or else from the comma or bracket before it. */
  lead: string;
  text: string;
  /** Between it and its comma. */
  beforeComma: string;
  /** The rest of its line, when it is the last member there. */
  tail: string;
}

/** What stands between a pair of brackets. */
export interface Layout {
  /** The rest of the opening bracket's line. */
  head: string;
  cells: Cell[];
  /** What leads up to the closing bracket. */
  foot: string;
  trailingComma: boolean;
}

export function readLayout(text: string, node: Node, members: Member[]): Layout {
  const close = node.end - 1;
  const opening = text.slice(node.start + 1, members[0]?.start ?? close);
  const trailingComma = members.at(-1)?.comma !== undefined;
  if (members.length === 0) {
    const head = opening.trimEnd();
    return { head, cells: [], foot: opening.slice(head.length), trailingComma };
  }

  const [head, firstLead] = splitAtLineEnd(opening);
  let nextLead = firstLead;
  const cells = members.map(({ start, node: { end }, comma }, index) => {
    const lead = nextLead;
    const gap = text.slice(
      comma === undefined ? end : comma + 1,
      members[index + 1]?.start ?? close,
    );
    const [tail, rest] = splitAtLineEnd(gap);
    nextLead = rest;
    return { lead, text: text.slice(start, end), beforeComma: text.slice(end, comma ?? end), tail };
  });
  return { head, cells, foot: nextLead, trailingComma };
}

/** Splits blanks and comments at their first line break that is outside a block comment. */
function splitAtLineEnd(gap: string): [string, string] {
  for (const match of gap.matchAll(/\/\*[^]*?\*\/|(?:\/\/|#)[^\r\n]*|(\r?\n)/g)) {
    if (match[1]) return [gap.slice(0, match.index), gap.slice(match.index)];
  }
  return ['', gap];
}

/** `newline` goes in wherever a line comment would otherwise swallow what follows it. */
export function writeLayout({ head, cells, foot, trailingComma }: Layout, newline: string): string {
  const pieces = [head];
  let tail = head;
  const follow = (lead: string): string =>
    endsInLineComment(tail) && !/^[ \t]*\r?\n/.test(lead) ? newline + lead.trimStart() : lead;

  for (const [index, cell] of cells.entries()) {
    const hasComma = trailingComma || index < cells.length - 1;
    const beforeComma = hasComma || cell.beforeComma.trim() ? cell.beforeComma : '';
    pieces.push(follow(cell.lead), cell.text, beforeComma, hasComma ? ',' : '', cell.tail);
    tail = cell.tail;
  }
  return pieces.join('') + follow(foot);
}

function endsInLineComment(blanks: string): boolean {
  const last = blanks.match(/\/\*[^]*?\*\/|(?:\/\/|#)[^\r\n]*|\n/g)?.at(-1);
  return last !== undefined && /^(?:\/\/|#)/.test(last);
}

/** The indentation of a member that starts a line. Undefined for any other. */
export function indentOf(lead: string): string | undefined {
  const lineStart = lead.lastIndexOf('\n') + 1;
  return lineStart === 0 ? undefined : /^[ \t]*/.exec(lead.slice(lineStart))?.[0];
}
