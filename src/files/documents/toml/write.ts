import { align } from '../splice/align.js';
import { LineEditor } from '../splice/line-editor.js';
import { patch, type Source } from '../splice/patch.js';
import { renderMember } from '../splice/render.js';
import { isSame } from '../splice/same.js';
import { Unspliceable } from '../splice/unspliceable.js';
import type { Member, Span } from '../syntax.js';
import { isTable, itemsOf, valueAt, type Table, type Value } from '../value.js';
import { outlineToml, type Section } from './outline.js';
import { header, isTableList, needsHeader, renderSections, styleOf } from './style.js';
import { endOf, treeOf, type Branch } from './tree.js';

interface Job extends Source {
  editor: LineEditor;
  /** Where the statements before each section end. */
  floors: Map<Section, number>;
}

export function writeToml(
  original: string,
  before: Value | undefined,
  after: Value,
  refold: Source['refold'],
): string {
  if (!isTable(after)) throw new Unspliceable('A TOML file holds a table.');
  const editor = new LineEditor(original);
  const { text } = editor;
  const { sections } = outlineToml(text);
  const ends = sections.map(endOf);
  const floors = new Map(sections.map((section, index) => [section, ends[index - 1] ?? 0]));
  editTable(
    { editor, text, style: styleOf(text, sections), refold, floors },
    treeOf(sections),
    before,
    after,
  );
  return editor.result({ tidy: true });
}

/** Whether a new value can be written in the form that the old one has. */
function canBecome(branch: Branch, after: Value | undefined): after is Value {
  if (after === undefined) return false;
  if (branch.pair) return true;
  if (branch.children.has(0)) return isTableList(after);
  if (!isTable(after)) return false;
  // A table with no header exists only through its keys.
  return branch.section !== undefined || Object.keys(after).length > 0;
}

function edit(job: Job, branch: Branch, before: Value | undefined, after: Value): void {
  if (isSame(before, after)) return;
  if (branch.pair) {
    const { start, node } = branch.pair;
    const indent = job.editor.indentAt(start);
    const site = { indent, column: indent.length + node.start - start, flat: false };
    job.editor.replace(node, patch(job, { node, before, after }, site));
  } else if (Array.isArray(after)) {
    editTableList(job, branch, itemsOf(before), after);
  } else if (isTable(after)) {
    editTable(job, branch, before, after);
  }
}

function editTableList(job: Job, list: Branch, before: Value[], after: Value[]): void {
  const origins = align(before, after);
  const gone = new Set(list.children.values());
  let at = aboveSection(job, list.sections[0]);
  for (const [index, value] of after.entries()) {
    const origin = origins[index];
    const item = origin === undefined ? undefined : list.children.get(origin);
    if (origin === undefined || !item) {
      insertSections(job, at, renderSections([...list.path, index], value, job.style));
      continue;
    }
    gone.delete(item);
    edit(job, item, before[origin], value);
    at = belowSections(job, item);
  }
  for (const item of gone) remove(job, item);
}

function editTable(job: Job, table: Branch, before: Value | undefined, after: Table): void {
  const staying = new Set<string | number>();
  for (const [key, child] of table.children) {
    const value = valueAt(after, [key]);
    if (canBecome(child, value)) {
      staying.add(key);
      edit(job, child, valueAt(before, [key]), value);
    } else {
      remove(job, child);
    }
  }

  const added = Object.entries(after).filter(([key]) => !staying.has(key));
  const keepsPairs = [...table.children].some(
    ([key, child]) => staying.has(key) && child.home === table.home && child.pairs.length > 0,
  );
  const amongPairs =
    table.path.length > 0 &&
    (keepsPairs || added.some(([, value]) => !needsHeader(value, false, job.style)));
  const isDotted = table.home !== undefined && table.home !== table.section;
  const getsHeader = ([, value]: [string, Value]): boolean =>
    !isDotted && needsHeader(value, amongPairs, job.style);

  const pairs = added.filter((entry) => !getsHeader(entry));
  if (pairs.length > 0) addPairs(job, table, pairs);
  else if (!keepsPairs) removeVacated(job, table, staying.size > 0);

  for (const [key, value] of added.filter(getsHeader)) {
    const sections = renderSections([...table.path, key], value, job.style);
    insertSections(job, belowSections(job, table), sections);
  }
}

function addPairs(job: Job, table: Branch, pairs: [string, Value][]): void {
  const { editor, style } = job;
  const { home, path } = table;
  const last = table.pairs.at(-1) ?? (path.length > 0 ? home : undefined);
  const indent = last ? editor.indentAt(last.start) : '';
  const prefix = path.slice(home?.path.length ?? path.length);
  const lines = pairs.map(
    ([key, value]) => indent + renderMember(style.key([...prefix, key]), value, style, indent),
  );

  if (last) editor.insertLines(editor.nextLine(last.node.end), lines);
  else if (!home) editor.insertBlock(belowSections(job, table), [header(path), ...lines]);
  // The root's first pairs must precede whatever section is inserted at the same spot.
  else editor.insertBlock(aboveSection(job, table.sections[1]), lines, { first: true });
}

/** Undoes the two blocks of `addPairs`, when the last of their pairs goes. */
function removeVacated({ editor }: Job, table: Branch, isImplied: boolean): void {
  const { section, sections, pairs, path } = table;
  if (!section || pairs.length === 0) return;
  if (path.length === 0) editor.removeBlanks(pairs.map(spanOf));
  else if (isImplied && sections[0] !== section) editor.removeBlock([section.node]);
}

function remove({ editor }: Job, { pairs, section, sections }: Branch): void {
  if (!section) for (const pair of pairs) editor.removeStatement(spanOf(pair));
  for (const { node } of sections) editor.removeBlock([node, ...node.members.map(spanOf)]);
}

function insertSections({ editor }: Job, at: number, sections: string[][]): void {
  for (const lines of sections) editor.insertBlock(at, lines);
}

function aboveSection({ editor, floors }: Job, section: Section | undefined): number {
  return section ? editor.beforeStatement(section.start, floors.get(section)) : editor.contentEnd();
}

function belowSections({ editor }: Job, { path, sections }: Branch): number {
  const last = path.length > 0 ? sections.at(-1) : undefined;
  return last ? editor.afterStatement(endOf(last)) : editor.contentEnd();
}

function spanOf({ start, node }: Member): Span {
  return { start, end: node.end };
}
