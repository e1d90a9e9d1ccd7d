import { stringify } from 'yaml';
import { LineEditor } from '../splice/line-editor.js';
import { isSame } from '../splice/same.js';
import { Unspliceable } from '../splice/unspliceable.js';
import { isTable, valueAt, type Value } from '../value.js';
import { readFrontmatter } from './read.js';

const FENCE = '---';

/** Top-level keys are added, removed or written anew. The fences come and go with the keys. */
export function writeFrontmatter(text: string, before: Value | undefined, after: Value): string {
  if (!isTable(after)) throw new Unspliceable('Frontmatter holds a table.');
  const editor = new LineEditor(text);
  const reading = readFrontmatter(editor.text);
  const added = Object.entries(after).filter(([key]) => valueAt(before, [key]) === undefined);
  const members = reading.members();
  const indent = editor.indentAt(members[0]?.start ?? 0);
  const lines = added.flatMap(([key, value]) => renderPair(key, value, indent));

  if (!reading.block) {
    if (lines.length > 0) editor.insertLines(0, [FENCE, ...lines, FENCE]);
    return editor.result();
  }

  for (const { path, start, node, lost } of members) {
    const value = valueAt(after, path);
    if (value !== undefined && (lost || isSame(valueAt(before, path), value))) continue;
    // A block value's end lies past its line break, where an inline one may have a comment.
    const span = { start, end: start + editor.text.slice(start, node.end).trimEnd().length };
    if (value === undefined) editor.removeStatement(span);
    else
      editor.replace(span, renderPair(String(path[0]), value, indent).join(editor.eol).trimStart());
  }
  editor.insertLines(reading.block.end, lines);
  return editor.result().replace(/^---\r?\n---(?:\r?\n|$)/, '');
}

function renderPair(key: string, value: Value, indent: string): string[] {
  // One line for each string, since a block scalar would swallow a comment that follows it.
  const options = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, compat: 'yaml-1.1' };
  const lines = stringify(new Map([[key, value]]), {
    ...options,
    aliasDuplicateObjects: false,
  });
  return lines
    .trimEnd()
    .split('\n')
    .map((line) => indent + line);
}
