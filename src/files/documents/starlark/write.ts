import { align } from '../splice/align.js';
import { isBlank, isComment, LineEditor } from '../splice/line-editor.js';
import { patch } from '../splice/patch.js';
import { render, renderFlat, type Scalar, type Style } from '../splice/render.js';
import { Unspliceable } from '../splice/unspliceable.js';
import { isTable, itemsOf, valueAt, type Table, type Value } from '../value.js';
import { readStarlark, type Call } from './read.js';

export function writeStarlark(original: string, before: Value | undefined, after: Value): string {
  const editor = new LineEditor(original);
  const { text } = editor;
  const calls = readStarlark(text).members();
  const style = styleOf(editor, calls);
  const isOneLine = ({ node }: Call): boolean => editor.nextLine(node.start) > node.end;
  const isCompact = calls.length > 0 && calls.every(isOneLine);

  const origins = align(itemsOf(before), itemsOf(after));
  const lastKept = origins.findLastIndex((origin) => origin !== undefined);
  const gone = new Set(calls);
  const end = editor.contentEnd();
  let at = topOf(editor, calls[0], isCompact);

  for (const [index, item] of itemsOf(after).entries()) {
    const [name, given] = partsOf(item);
    const origin = origins[index];
    const call = origin === undefined ? undefined : calls[origin];
    if (origin === undefined || !call) {
      if (index > lastKept) at = end;
      if (isCompact) editor.insertLines(at, [name + renderFlat(given, style)]);
      else editor.insertBlock(at, [name + render(given, style, { indent: '', column: 0 })]);
      continue;
    }
    const [oldName, oldGiven] = partsOf(valueAt(before, [origin]));
    const change = { node: call.node.members[0].node, before: oldGiven, after: given };
    const site = { indent: '', column: name.length, flat: isOneLine(call) };
    editor.replace({ start: call.start, end: call.start + oldName.length }, name);
    editor.replace(change.node, patch({ text, style }, change, site));
    gone.delete(call);
    at = editor.nextLine(call.node.end);
  }

  for (const { node } of gone) {
    const standsApart = isBlank(editor.lineAt(editor.nextLine(node.end)));
    if (isCompact && !standsApart) editor.removeStatement(node);
    else editor.removeBlock([node]);
  }
  return editor.result({ tidy: true });
}

function topOf(editor: LineEditor, first: Call | undefined, isCompact: boolean): number {
  if (!first) return 0;
  return isCompact ? editor.above(first.start, isComment) : editor.beforeStatement(first.start);
}

function partsOf(call: Value | undefined): [name: string, given: Table] {
  const [name, given] = [valueAt(call, ['call']), valueAt(call, ['arguments'])];
  if (typeof name === 'string' && isTable(given)) return [name, given];
  throw new Unspliceable('A rules file holds only calls.');
}

function styleOf(editor: LineEditor, calls: Call[]): Style {
  const first = calls[0]?.node.members[0].node.members?.[0];
  const equals = first && editor.text[first.node.start - 1] === '=' ? '=' : ' = ';
  return {
    eol: editor.eol,
    step: /\(\r?\n( +)\w/.exec(editor.text)?.[1] ?? '    ',
    space: ' ',
    width: 100,
    scalar,
    key: ([name]) => `${name}${equals}`,
    braces: ['(', ')'],
    spreadsTables: true,
    spreadsLists: false,
    trailingComma: true,
    ordered: false,
  };
}

function scalar(value: Scalar): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}
