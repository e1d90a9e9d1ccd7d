import { indentOf, type Cell, type Layout } from './layout.js';

/** A member of the new container: an old one with its new text, or one to write afresh. */
export type Slot =
  { origin: number; text: string } | { origin?: never; write(indent: string | undefined): string };

/** How new members are set apart: on lines of their own at `indent`, or else by `space`. */
export interface Spacing {
  eol: string;
  space: string;
  indent: string | undefined;
}

/** Puts slots in place of a layout's cells. Comments stay, even those of a member that goes. */
export function arrange(layout: Layout, slots: Slot[], spacing: Spacing): Layout {
  const result: Layout = { ...layout, cells: [] };
  const firstLead = layout.cells[0]?.lead;
  let next = 0;
  let fresh: Extract<Slot, { origin?: never }>[] = [];

  /** Deals with what goes and comes before an old cell, and returns the lead that it then has. */
  function advanceTo(origin: number): string | undefined {
    const gone = layout.cells.slice(next, origin);
    for (const cell of gone) keepComments(cell, result);
    next = origin + 1;

    let lead = layout.cells[origin]?.lead;
    if (lead !== undefined && gone[0]) lead = inherit(lead, gone[0].lead, result);

    // Members that share a line stay on it, so that taking ours out again restores it.
    const indent = lead === undefined || lead.includes('\n') ? spacing.indent : undefined;
    const separator = indent === undefined ? spacing.space : spacing.eol + indent;
    for (const slot of fresh) {
      const opensLine = isAtStart(result) && firstLead !== undefined && !firstLead.includes('\n');
      const cell = { lead: separator, text: slot.write(indent), beforeComma: '', tail: '' };
      if (opensLine) cell.lead = leadingBlanks(firstLead);
      if (opensLine && lead !== undefined && !lead.includes('\n'))
        lead = separator + lead.trimStart();
      result.cells.push(cell);
    }
    fresh = [];
    return lead;
  }

  for (const slot of slots) {
    if (slot.origin === undefined) {
      fresh.push(slot);
      continue;
    }
    const lead = advanceTo(slot.origin) ?? '';
    const { beforeComma = '', tail = '' } = layout.cells[slot.origin] ?? {};
    result.cells.push({ lead, text: slot.text, beforeComma, tail });
  }
  advanceTo(layout.cells.length);
  return result;
}

/** A member takes over the place at the bracket, or the line break, of those that went before it. */
function inherit(lead: string, goneLead: string, result: Layout): string {
  const [own, gone] = [leadingBlanks(lead), leadingBlanks(goneLead)];
  if (goneLead.trim() && (own.includes('\n') || !gone.includes('\n'))) return lead;
  const takesOver =
    (isAtStart(result) && !lead.trim()) || gone.split('\n').length > own.split('\n').length;
  return takesOver ? gone + lead.slice(own.length) : lead;
}

function keepComments({ lead, beforeComma, tail }: Cell, result: Layout): void {
  const after = (beforeComma + tail).trim();
  const breaksLine = indentOf(lead) !== undefined;
  const comments = after ? (breaksLine || lead.trim() ? lead : ' ') + after : lead.trimEnd();
  const previous = result.cells.at(-1);
  if (previous) previous.tail += comments;
  else result.head += comments;
}

function isAtStart({ head, cells }: Layout): boolean {
  return cells.length === 0 && !head.trim();
}

function leadingBlanks(lead: string): string {
  return lead.slice(0, lead.length - lead.trimStart().length);
}
