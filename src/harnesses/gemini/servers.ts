import { entryReader, toReading } from '../common/servers/reading.js';
import {
  BRACED_OR_BARE,
  usualEntries,
  usualParts,
  type EntryStyle,
} from '../common/servers/usual.js';
import type { ServerDialect } from '../harness.js';
import { SETTINGS } from './files.js';

const style: EntryStyle = {
  references: BRACED_OR_BARE,
  writes: { http: 'http', sse: 'sse' },
  reads: { stdio: 'stdio', http: 'http', sse: 'sse' },
  untyped: 'either',
  timeoutUnit: 1,
};

export const servers: ServerDialect = {
  ...usualEntries(style),
  tables: () => [{ file: SETTINGS, path: ['mcpServers'] }],
  // It warns about `enabled: false`, and starts the server all the same.
  canDisable: false,

  read(entry) {
    const parts = usualParts(style, entry);
    // The older spelling of an HTTP server, which wins over `url`.
    const url = entryReader(entry, style.references).text('httpUrl');
    return toReading(url ? { ...parts, url, transport: { content: 'http', at: url.at } } : parts);
  },
};
