import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument, Unspliceable } from '../../files/documents/rewrite.js';
import { isTable, pairsOf, tableOf, type Table, type Value } from '../../files/documents/value.js';
import { loadSources } from '../../policy/load.js';
import type { Server } from '../../model/policy.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { encodeText } from '../../files/workspace/text.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/**
 * The servers in a tool's JSON record. It holds the same tables as that tool's source does, so it
 * is read as if it were the source file `like`. A record that does not load answers nothing.
 */
export function recordedServers(workspace: Workspace, like: string, record: Table): Server[] {
  const { document } = parseDocument('toml', '');
  const file = workspace.realPath(like);
  if (!document || file === undefined) return [];

  try {
    const content = encodeText(rewriteDocument(document, withoutNulls(record)));
    const imagined = withChanges(workspace, [{ file, content, executable: false }]);
    return loadSources(imagined, [like], []).policy.servers;
  } catch (error) {
    if (error instanceof Unspliceable) return [];
    throw error;
  }
}

/** JSON spells an unstated field as null, which TOML has no word for. */
function withoutNulls(value: Value): Value {
  if (!isTable(value)) return value;
  return tableOf(
    pairsOf(value).map(([key, item]) => [key, item === null ? undefined : withoutNulls(item)]),
  );
}
