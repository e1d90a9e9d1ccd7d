import { referencesIn } from '../../model/template.js';
import { usualEntries } from '../common/servers/entry.js';
import { templatesOf } from '../common/servers/limits.js';
import type { ServerDialect } from '../harness.js';
import { SETTINGS } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({
    writes: {},
    untyped: 'http',
    timeoutUnit: 1000,
    toggle: { key: 'enabled', whenOn: true },
  }),
  tables: () => [{ file: SETTINGS, path: ['context_servers'] }],
  canDisable: true,

  refusal(_name, connection) {
    if (connection.transport === 'sse') {
      return {
        reason: 'Zed documents no SSE transport.',
        repair: "Use the server's streamable HTTP address, if it has one.",
      };
    }
    const [field] = templatesOf(connection).find(([, text]) => referencesIn(text).length > 0) ?? [];
    if (field === undefined) return undefined;
    return {
      reason: `Zed has no way to refer to a variable, and \`${field}\` uses one.`,
      repair: 'Have each Zed user add the server to their own settings.',
    };
  },
};
