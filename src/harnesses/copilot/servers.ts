import { isTable, pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import type { Connection } from '../../model/policy.js';
import { renderTemplate } from '../../model/template.js';
import { findVariable } from '../common/servers/limits.js';
import { BRACED_OR_BARE, usualEntries } from '../common/servers/usual.js';
import type { Refusal, ServerDialect } from '../harness.js';
import { OWN_MCP_JSON, SHARED_MCP_JSON } from './files.js';

export const WITHHELD = ['GITHUB_TOKEN', 'GITHUB_PERSONAL_ACCESS_TOKEN'];

export const servers: ServerDialect = {
  ...usualEntries({
    references: BRACED_OR_BARE,
    writes: { stdio: 'stdio', http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', local: 'stdio', http: 'http', 'streamable-http': 'http', sse: 'sse' },
    untyped: 'http',
    timeoutUnit: 1,
    toggle: { key: 'disabled', whenOn: false },
  }),

  tables(files) {
    const file = files.exists(SHARED_MCP_JSON) ? SHARED_MCP_JSON : OWN_MCP_JSON;
    return [{ file, path: isBareMap(files.value(file)) ? [] : ['mcpServers'] }];
  },

  // It has `disabled`, but Claude Code reads the same entry and would start the server anyway.
  canDisable: false,

  refusal: (_name, connection) => withheldVariable(connection) ?? unreadableUrl(connection),
};

function withheldVariable(connection: Connection): Refusal | undefined {
  const used = findVariable(connection, WITHHELD);
  return (
    used && {
      reason: `Copilot CLI never expands \`${used.variable}\`: the server would get the placeholder.`,
      repair: `Read \`${used.field}\` from a variable of another name, such as \`GH_TOKEN\`.`,
    }
  );
}

function unreadableUrl({ url }: Connection): Refusal | undefined {
  if (!url || URL.canParse(renderTemplate(url))) return undefined;
  return {
    reason:
      'Copilot CLI drops a server whose `url` is no address until its variables are filled in.',
    repair: 'Write out the scheme and the port, and keep variables to the host name and the path.',
  };
}

/** Servers at the top of the file, with no `mcpServers` around them. */
function isBareMap(root: Value | undefined): boolean {
  const isServer = (entry: Value): boolean =>
    isTable(entry) && [entry.command, entry.url].some((field) => typeof field === 'string');
  return (
    valueAt(root, ['mcpServers']) === undefined && pairsOf(root).some(([, item]) => isServer(item))
  );
}
