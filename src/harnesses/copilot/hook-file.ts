import { isDeepStrictEqual } from 'node:util';
import type { Table } from '../../files/documents/value.js';
import { decodeText, encodeText } from '../../files/workspace/text.js';
import type { FileEntry } from '../entry.js';

/** A file of our own with one hook. Its layout does not count. */
export function wholeHookFile(file: string, event: string, hook: Table): FileEntry {
  const hooks = { version: 1, hooks: { [event]: [hook] } };
  return {
    shape: 'file',
    file,
    content: encodeText(`${JSON.stringify(hooks, null, 2)}\n`),
    judge: (current) => (isDeepStrictEqual(strictJson(current), hooks) ? 'same' : 'edited'),
  };
}

/** As Copilot CLI reads it: a byte order mark or a comment voids the file. */
function strictJson(content: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(content) ?? '');
  } catch {
    return undefined;
  }
}
