import { itemsOf, valueAt } from '../../files/documents/value.js';
import { serverEntries } from '../common/audit/keys.js';
import { mcpSubject } from '../common/rules/native-subject.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { SETTINGS } from './files.js';
import { servers } from './servers.js';

const DISABLED = 'disabledMcpServers';

export function written(files: HarnessFiles): NativeRule[] {
  const wholeServers = itemsOf(valueAt(files.value(SETTINGS), [DISABLED])).flatMap(
    (server, index): NativeRule[] => {
      if (typeof server !== 'string') return [];
      const at = { file: SETTINGS, path: [DISABLED, index] };
      const subject = server.includes('*') ? undefined : mcpSubject(server, '*');
      return [{ effect: 'deny', subject, spelling: `${DISABLED}: ${server}`, at }];
    },
  );
  return [
    ...wholeServers,
    ...excludedTools(serverEntries(files, servers.tables(files)), 'excludeTools'),
  ];
}
