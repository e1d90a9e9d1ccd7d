import type { Place, Problem } from '../../../files/documents/model.js';
import {
  isTable,
  itemsOf,
  pairsOf,
  valueAt,
  type KeyPath,
  type Table,
  type Value,
} from '../../../files/documents/value.js';
import { readDocument } from '../../../files/workspace/document.js';
import { textIn, type Workspace } from '../../../files/workspace/workspace.js';
import { HARNESS_NAMES, type HarnessId } from '../../../model/harness-ids.js';

export const TUFF_LOCK = 'tuff.lock';
const VERSIONS = [1, 2, 3];

/** One capability, as installed for one harness. */
export interface Row {
  name: string;
  type: string;
  harness: HarnessId;
  /** The folder of the installed copy. */
  installed: string;
  /** The folder that it was installed from, when that is on this machine. */
  localSource?: string;
  table: Table;
  at: Place;
}

export function textAt(value: Value | undefined, ...path: KeyPath): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

/** Rows for a target that checkrein does not know, such as Pi, are left out. */
export function readTuffLock(workspace: Workspace): { rows: Row[]; problems: Problem[] } {
  const isJson = textIn(workspace, TUFF_LOCK)?.trimStart().startsWith('{');
  const read = readDocument(workspace, TUFF_LOCK, isJson ? 'json' : 'toml');
  if (read.status !== 'read')
    return { rows: [], problems: read.status === 'refused' ? [read.problem] : [] };

  const document = read.content;
  const placeOf = (...path: KeyPath): Place => ({
    file: TUFF_LOCK,
    position: document.locate(path),
  });
  if (!VERSIONS.some((version) => version === valueAt(document.value, ['version']))) {
    const message = 'checkrein reads versions 1 to 3 of tuff.lock, and this is none of them.';
    const repair = 'Run `checkrein init` to check against a policy of your own instead.';
    return { rows: [], problems: [{ at: placeOf('version'), message, repair }] };
  }

  const rows: Row[] = [];
  const problems: Problem[] = [];
  const capabilities = valueAt(document.value, ['capabilities']);
  if (pairsOf(capabilities).length > 0) problems.push(malformed(placeOf('capabilities')));

  itemsOf(capabilities).forEach((table, index) => {
    const at = placeOf('capabilities', index);
    const [name, type, target, installed] = ['name', 'type', 'target', 'installed_path'].map(
      (key) => textAt(table, key),
    );
    if (!isTable(table) || !name || !type || !target || installed === undefined) {
      problems.push(malformed(at));
      return;
    }
    const harness = HARNESS_NAMES.get(target);
    if (harness)
      rows.push({
        name,
        type,
        harness,
        installed: installed.replaceAll('\\', '/'),
        localSource: localSource(table),
        table,
        at,
      });
  });
  return { rows, problems };
}

function malformed(at: Place): Problem {
  return {
    at,
    message:
      'Each capability needs a `name`, a `type`, a `target` and an `installed_path`, in a list.',
    repair: 'Restore tuff.lock from git, or have Tuff write it again.',
  };
}

/** Version 1 spells the source as loose keys, and later versions as a table. */
function localSource(row: Table): string | undefined {
  const isLocal = (textAt(row, 'source', 'kind') ?? textAt(row, 'source')) === 'local';
  const path = textAt(row, 'source', 'path') ?? textAt(row, 'source_path');
  return isLocal && path ? path.replaceAll('\\', '/') : undefined;
}
