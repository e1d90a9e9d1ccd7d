import type { Member, Node } from '../syntax.js';
import { isTable, valueAt, type Value } from '../value.js';
import { arrange, type Slot } from './arrange.js';
import { indentOf, readLayout, writeLayout, type Layout } from './layout.js';
import { listSteps, tableSteps, type Step } from './steps.js';
import { render, renderFlat, renderMember, type Cursor, type Style } from './render.js';
import { isSame } from './same.js';

export interface Source {
  text: string;
  style: Style;
  /** New lists that may be laid out afresh, rather than item by item. */
  refold?: ReadonlySet<Value | undefined>;
}

export interface Site extends Cursor {
  /** It is inside something that is written on one line, and that it must not break. */
  flat: boolean;
}

export interface Change {
  node: Node;
  before: Value | undefined;
  after: Value;
}

/** The text of a written value once it is changed, with all that did not change as it was. */
export function patch(source: Source, change: Change, at: Site): string {
  const { text, style } = source;
  const { node, before, after } = change;
  if (isSame(before, after, style.ordered)) return text.slice(node.start, node.end);
  const afresh = (): string => (at.flat ? renderFlat(after, style) : render(after, style, at));

  const steps = stepsOf(change, style);
  if (!steps || !node.members) return afresh();

  const layout = readLayout(text, node, node.members);
  const refolds = source.refold?.has(after) && node.members.every((item) => !item.node.members);
  if ((refolds || keepsNothing(layout, steps)) && !hasComments(layout)) return afresh();

  const slots = steps.map((step) => slotOf(step, source, change, layout, at));
  const indent = indentOfNew(layout, slots, source, change, at);
  const arranged = arrange(layout, slots, { eol: style.eol, space: style.space, indent });
  const inside = writeLayout(arranged, style.eol + (indent ?? at.indent + style.step));
  return text.charAt(node.start) + inside + text.charAt(node.end - 1);
}

function stepsOf({ node, before, after }: Change, style: Style): Step[] | undefined {
  if (Array.isArray(before) && Array.isArray(after)) return listSteps(before, after);
  if (!isTable(before) || !isTable(after)) return undefined;
  return tableSteps(node.members ?? [], after, style.ordered);
}

/** Whether neither a member nor a line break is left to keep. */
function keepsNothing({ cells }: Layout, steps: Step[]): boolean {
  if (steps.some(({ origin }) => origin !== undefined)) return false;
  return steps.length === 0 || !cells.some(({ lead }) => lead.includes('\n'));
}

function slotOf(step: Step, source: Source, change: Change, layout: Layout, at: Site): Slot {
  const { text, style } = source;
  const { origin, key, value, moved } = step;
  const member = origin === undefined ? undefined : change.node.members?.[origin];
  if (origin === undefined || !member) {
    const label = key ? style.key(key) : '';
    return {
      write: (indent) =>
        indent === undefined
          ? label + renderFlat(value, style)
          : renderMember(label, value, style, indent),
    };
  }

  const before = valueAt(change.before, member.path);
  const after = member.lost ? (before ?? value) : value;
  const site = siteOf(member, indentOf(layout.cells[origin]?.lead ?? ''), change.node, at);
  const written =
    text.slice(member.start, member.node.start) +
    patch(source, { node: member.node, before, after }, site);
  return moved ? { write: () => written } : { origin, text: written };
}

function siteOf(member: Member, indent: string | undefined, parent: Node, at: Site): Site {
  if (indent === undefined) {
    return { ...at, column: at.column + member.node.start - parent.start, flat: true };
  }
  return { indent, column: indent.length + member.node.start - member.start, flat: false };
}

/**
 * The indentation of new members, or undefined when they join a line. When that line would grow too
 * long, they hang below it. Spreading the old members too would look better, but could not be told
 * from a list that was always spread, and so could not be undone without `refold`.
 */
function indentOfNew(
  layout: Layout,
  slots: Slot[],
  { style }: Source,
  { after }: Change,
  at: Site,
): string | undefined {
  const lead = layout.cells.findLast((cell) => cell.lead.includes('\n'))?.lead;
  if (lead !== undefined) return indentOf(lead);

  const deeper = at.indent + style.step;
  if (layout.cells.length === 0) return layout.foot.includes('\n') ? deeper : undefined;
  if (at.flat || (isTable(after) && !style.spreadsTables)) return undefined;

  const widths = slots.map((slot) => ('write' in slot ? slot.write(undefined) : slot.text).length);
  const width = widths.reduce((sum, own) => sum + own + ', '.length, 0);
  return at.column + width < style.width ? undefined : deeper;
}

function hasComments({ head, cells, foot }: Layout): boolean {
  const around = cells.flatMap(({ lead, beforeComma, tail }) => [lead, beforeComma, tail]);
  return [head, foot, ...around].some((blanks) => blanks.trim() !== '');
}
