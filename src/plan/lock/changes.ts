import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Plan } from '../model.js';
import { emptyFileRecord, type FileRecord, type Lock } from './model.js';
import { LOCK_FILE } from '../../model/policy.js';
import { readLock } from './read.js';
import { renderLock } from './render.js';

/** The plan's changes and last the lock, if what it records has changed. */
export function changesWithLock(workspace: Workspace, plan: Plan): FileChange[] {
  const next = plan.lock();
  const text = renderLock(next);
  const stored = workspace.text(LOCK_FILE);
  if (stored.status === 'read' && stored.content === text) return plan.changes;

  // A reformatted lock is left as it is. An earlier release's is not: its number holds new checks back.
  const isSame = stored.status === 'read' && renderLock(readLock(workspace).lock) === text;
  return isSame ? plan.changes : [...plan.changes, lockChange(workspace, text)];
}

/** Replaces the lock or, with no text, deletes it. */
export function lockChange(workspace: Workspace, text?: string): FileChange {
  const stored = workspace.bytes(LOCK_FILE);
  return {
    file: workspace.realPath(LOCK_FILE) ?? LOCK_FILE,
    before: stored.status === 'read' ? stored.content : undefined,
    content: text === undefined ? undefined : encodeText(text),
    executable: false,
  };
}

/**
 * A lock to write before anything else, which knows both the old entries and the new. However far
 * a killed run got, the next one can then tell our entries from the team's.
 */
export function interimLock(workspace: Workspace, before: Lock, after: Lock): FileChange {
  return lockChange(workspace, renderLock({ ...before, files: joinedFiles(before, after) }));
}

/** The records of both locks. Where they differ about one entry, the first stands. */
export function joinedFiles(before: Lock, after: Lock): Lock['files'] {
  const files = new Map(before.files);
  for (const [file, record] of after.files) {
    files.set(file, withAdditions(before.files.get(file) ?? emptyFileRecord(), record));
  }
  return files;
}

function withAdditions(old: FileRecord, next: FileRecord): FileRecord {
  const union = <Item>(first: Item[], second: Item[], keyOf: (item: Item) => unknown): Item[] => [
    ...new Map([...second, ...first].map((item) => [JSON.stringify(keyOf(item)), item])).values(),
  ];
  return {
    was: next.was,
    expanded: old.expanded || next.expanded,
    opened: union(old.opened, next.opened, (path) => path),
    refolded: union(old.refolded, next.refolded, (path) => path),
    entries: union(old.entries, next.entries, ({ path, shape, value }) => [
      path,
      shape === 'item' && value,
    ]),
    servers: union(old.servers, next.servers, ({ path }) => path),
    whole: old.whole ?? next.whole,
  };
}
