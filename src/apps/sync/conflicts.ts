import {
  mergeValues,
  sidesOf,
  type MergeRules,
  type Sides,
} from '../../files/documents/conflict.js';
import type { Format } from '../../files/documents/model.js';
import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument, Unspliceable } from '../../files/documents/rewrite.js';
import type { KeyPath } from '../../files/documents/value.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { readGit } from '../../files/workspace/git.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { decodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { isLaterRelease } from '../../lib/release.js';
import { someOf } from '../../lib/text/wording.js';
import { LOCK_FILE, type SharedPin } from '../../model/policy.js';
import { joinedFiles, lockChange } from '../../plan/lock/changes.js';
import type { FileRecord, Lock } from '../../plan/lock/model.js';
import { readLock } from '../../plan/lock/read.js';
import { renderLock } from '../../plan/lock/render.js';
import { documentSpec } from '../../plan/territory.js';
import { copyFolder } from '../../policy/includes/shared-source.js';
import { textEdit } from './text-edit.js';

export interface Settlement {
  /** They take the markers out. What checkrein wrote may then be stale, which the sync mends. */
  changes: FileChange[];
  /** The files whose conflict a person has to decide, each with a sentence that says why. */
  undecided: Map<string, string>;
}

/** One of git's versions of a file during a merge: 1 is the base, 2 ours and 3 theirs. */
type Staged = (stage: 1 | 2 | 3, file: string) => string | undefined;

type Outcome = { text: string } | { obstacle: string };

/** Settles the merge conflicts in the lock, and in the files that it names. Nothing is written. */
export function settleConflicts(directory: string, workspace: Workspace): Settlement {
  const staged: Staged = (stage, file) => {
    const content = readGit(directory, [
      'cat-file',
      'blob',
      `:${stage}:./${workspace.realPath(file) ?? file}`,
    ]);
    return content && decodeText(content);
  };
  const joined = joinedLock(workspace, staged);
  const changes: FileChange[] = [];
  const undecided = new Map<string, string>();

  for (const [file, record] of (joined ?? readLock(workspace).lock).files) {
    const sides = conflictIn(workspace, file);
    if (!sides) continue;
    const format = documentSpec(file)?.format;
    // A skill may well quote markers, so in a file that is ours as a whole only git can tell.
    if (record.whole && (record.whole.adopted || staged(2, file) === undefined)) continue;
    const outcome =
      record.whole || !format
        ? { text: staged(2, file) ?? sides.ours }
        : mergedDocument(
            format,
            { ...sides, base: sides.base ?? staged(1, file) },
            rulesFor(record),
          );
    if ('text' in outcome) changes.push(...textEdit(workspace, file, () => outcome.text));
    else undecided.set(workspace.prefix + (workspace.realPath(file) ?? file), outcome.obstacle);
  }
  if (joined) changes.push(lockChange(workspace, renderLock(joined)));
  return { changes, undecided };
}

function conflictIn(workspace: Workspace, file: string): Sides<string> | undefined {
  return sidesOf(textIn(workspace, file) ?? '');
}

/** A lock that knows what either branch wrote. Git's own copies stay whole across lock versions. */
function joinedLock(workspace: Workspace, staged: Staged): Lock | undefined {
  const marked = conflictIn(workspace, LOCK_FILE);
  if (!marked) return undefined;
  const texts = [staged(2, LOCK_FILE) ?? marked.ours, staged(3, LOCK_FILE) ?? marked.theirs];
  const [ours, theirs] = texts.map((text) => {
    const { lock, problems } = readLock(withChanges(workspace, [lockChange(workspace, text)]));
    return problems.length === 0 ? lock : undefined;
  });
  if (!ours || !theirs) return undefined;

  const isOnDisk = ({ files }: SharedPin): boolean =>
    Object.entries(files).every(([file, hash]) => {
      const read = workspace.bytes(file);
      return read.status === 'read' && fingerprint(read.content) === hash;
    });
  const pins = groupBy([...ours.shared, ...theirs.shared], copyFolder);
  return {
    release: isLaterRelease(theirs.release, ours.release) ? theirs.release : ours.release,
    shared: [...pins.values()].map((same) => same.find(isOnDisk) ?? same[0]),
    files: joinedFiles(ours, theirs),
  };
}

function rulesFor({ entries, servers }: FileRecord): MergeRules {
  const keyOf = (path: KeyPath): string => path.join('\0');
  const owned = new Set(
    [...entries.filter(({ shape }) => shape === 'key'), ...servers].map(({ path }) => keyOf(path)),
  );
  const lists = entries.filter(({ shape }) => shape === 'item').map(({ path }) => path);
  const ourLists = new Set(lists.map(keyOf));
  // Beside our list of denies stands the team's list of allows, which is of the same kind.
  const parents = new Set(
    lists.filter(({ length }) => length === 2).map((path) => keyOf(path.slice(0, -1))),
  );
  return {
    isSet: (path) => ourLists.has(keyOf(path)) || parents.has(keyOf(path.slice(0, -1))),
    isGenerated: (path) => path.some((_key, at) => owned.has(keyOf(path.slice(0, at + 1)))),
  };
}

function mergedDocument(format: Format, texts: Sides<string>, rules: MergeRules): Outcome {
  const [ours, theirs, base] = [texts.ours, texts.theirs, texts.base].map((text) =>
    text === undefined ? undefined : parseDocument(format, text).document,
  );
  if (!ours || !theirs) return { obstacle: 'One side of it does not parse.' };

  const clashes: KeyPath[] = [];
  const sides = { ours: ours.value, theirs: theirs.value, base: base?.value };
  const merged = mergeValues(sides, rules, clashes) ?? null;
  if (clashes.length > 0) {
    const keys = someOf(clashes.map((path) => path.join('.')));
    return { obstacle: `Both sides changed ${keys}, which checkrein did not write.` };
  }

  const earlier = new Set(commentsIn(texts.base ?? ''));
  const added = [texts.ours, texts.theirs].flatMap(commentsIn).filter((one) => !earlier.has(one));
  try {
    const text = [ours, theirs]
      .map((document) => rewriteDocument(document, merged))
      .find((candidate) => added.every((comment) => candidate.includes(comment)));
    return text === undefined ? { obstacle: 'Both sides added comments to it.' } : { text };
  } catch (error) {
    if (error instanceof Unspliceable) return { obstacle: error.message };
    throw error;
  }
}

/** Strings are matched too, so that a `#` or `//` inside one is passed over. */
function commentsIn(text: string): string[] {
  const found = text.match(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?:#|\/\/).*|\/\*[^]*?\*\//g) ?? [];
  return found.filter((part) => !/^["']/.test(part)).map((comment) => comment.trimEnd());
}
