import type { ServerEntry } from '../servers/tables.js';
import type { HarnessFiles } from '../../config-file.js';
import { mcpSubject } from './native-subject.js';
import { nativeRule, rulesInList, type NativeRule } from './reading.js';

/** Several harnesses hide a tool by its exact name, in a list inside the entry of its server. */
export function excludedTools(
  files: HarnessFiles,
  { server, file, path }: ServerEntry,
  key: string,
): NativeRule[] {
  const listed = rulesInList(files, { file, path: [...path, key] }, 'deny');
  return listed.map(({ effect, spelling: tool, at }) =>
    nativeRule({ effect, spelling: `${server}.${key}: ${tool}`, at, server }, () =>
      tool.includes('*') ? { fault: LITERAL_STAR } : { subject: mcpSubject(server, tool) },
    ),
  );
}

const LITERAL_STAR = { why: 'a `*` is literal there', repair: 'List each tool by its full name.' };
