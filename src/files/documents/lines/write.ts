import { align } from '../splice/align.js';
import { LineEditor } from '../splice/line-editor.js';
import { itemsOf, stringsOf, type Value } from '../value.js';
import { readLines } from './read.js';

export function writeLines(text: string, before: Value | undefined, after: Value): string {
  const editor = new LineEditor(text);
  const written = readLines(editor.text).members();
  const lines = stringsOf(after);
  const origins = align(itemsOf(before), lines);
  const gone = new Set(written);
  let at = 0;

  for (const [index, line] of lines.entries()) {
    const origin = origins[index];
    const member = origin === undefined ? undefined : written[origin];
    if (!member) {
      editor.insertLines(at, [line]);
      continue;
    }
    editor.replace(member.node, line);
    gone.delete(member);
    at = editor.nextLine(member.start);
  }
  for (const { start } of gone) editor.replace({ start, end: editor.nextLine(start) }, '');
  return editor.result();
}
