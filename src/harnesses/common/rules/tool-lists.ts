import { itemsOf, valueAt } from '../../../files/documents/value.js';
import type { NativeRule } from '../../harness.js';
import type { ServerEntry } from '../audit/keys.js';
import { deadRule, type Flaw } from '../audit/model.js';
import { mcpSubject } from './native-subject.js';

// Several harnesses hide a tool by its exact name, in a list inside the entry of its server.

export function excludedTools(entries: ServerEntry[], key: string): NativeRule[] {
  return entries.flatMap(({ server, entry, file, path }) =>
    itemsOf(valueAt(entry, [key])).flatMap((tool, index): NativeRule[] => {
      if (typeof tool !== 'string') return [];
      const subject = tool.includes('*') ? undefined : mcpSubject(server, tool);
      const at = { file, path: [...path, key, index] };
      return [{ effect: 'deny', subject, spelling: `${server}.${key}: ${tool}`, at }];
    }),
  );
}

export function starredTools(entries: ServerEntry[], key: string): Flaw[] {
  const fault = { why: 'a `*` is literal there', repair: 'List each tool by its full name.' };
  return excludedTools(entries, key)
    .filter(({ spelling }) => spelling.includes('*'))
    .flatMap(({ spelling, at }) => deadRule(spelling, at, fault));
}
