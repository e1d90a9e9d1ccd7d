import { posix } from 'node:path';
import type { Setup } from '../compile/model.js';
import type { Problem, Quirk, QuirkKind } from '../../files/documents/model.js';
import type { ConfigFile, HarnessFiles, LoadedFile } from '../../harnesses/config-file.js';
import type { Harness } from '../../harnesses/harness.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { HARNESSES } from '../../harnesses/registry.js';
import { once } from '../../lib/collections/remembered.js';
import { readDocument } from '../../files/workspace/document.js';
import { expandGlob, isGlob } from '../../files/workspace/glob.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Release } from '../../lib/release.js';

const QUIRKS: Record<QuirkKind, { found: string; repair: string; since?: Release }> = {
  bom: {
    found: 'The file starts with a byte order mark',
    repair: 'Save it as UTF-8 without a byte order mark.',
  },
  comment: {
    found: 'This is a comment, which JSON does not allow',
    repair: 'Remove every comment.',
  },
  'trailing-comma': {
    found: 'This is a trailing comma, which JSON does not allow',
    repair: 'Remove every trailing comma.',
  },
  'duplicate-key': { found: 'This key is there twice', repair: 'Merge the two into one.' },
  empty: { found: 'The file is empty', repair: 'Delete it, or put `{}` in it.' },
  'toml-1.1': {
    found: 'This is TOML 1.1',
    repair:
      'Write TOML 1.0: `\\u00XX` in place of `\\x` and `\\e`, a time with its seconds, and a `{ … }` table on one line.',
    since: '1.1.0',
  },
  opaque: {
    found: 'This is more than a call with literal arguments',
    repair: 'Write it as a plain call.',
  },
  'undefined-name': {
    found: 'Nothing defines this name',
    repair: 'Correct its spelling, or put it in quotes if it is text.',
  },
};

/** Every harness with its files. With no list, those that have a file of their own are active. */
export function loadSetups(
  workspace: Workspace,
  listed: readonly HarnessId[] | undefined,
): Setup[] {
  return HARNESSES.map((harness) => {
    const files = loadFiles(workspace, harness);
    return { harness, files, active: listed?.includes(harness.id) ?? ownFiles(files).length > 0 };
  });
}

/** The same, but a harness's files are read when first asked for. Most in a folder never are. */
export function lazySetups(workspace: Workspace, listed: readonly HarnessId[]): Setup[] {
  return HARNESSES.map((harness) => {
    const files = once(() => loadFiles(workspace, harness));
    return {
      harness,
      active: listed.includes(harness.id),
      get files() {
        return files();
      },
    };
  });
}

/** The shared files that show the harness to be in use. */
export function ownFiles(files: HarnessFiles): LoadedFile[] {
  return files.all.filter(
    ({ spec, document }) =>
      spec.concernsAgent?.(document?.value) ?? (!spec.borrowed && !spec.personal),
  );
}

export function loadFiles(workspace: Workspace, harness: Harness): HarnessFiles {
  const byPath = new Map<string, LoadedFile>();
  for (const spec of harness.files) {
    for (const path of isGlob(spec.path) ? expandGlob(workspace, spec.path) : [spec.path]) {
      const isFolderOfThatName = isGlob(spec.path) && workspace.kind(path) === 'folder';
      const loaded =
        byPath.has(path) || isFolderOfThatName
          ? undefined
          : loadFile(workspace, harness, spec, path);
      if (loaded) byPath.set(path, loaded);
    }
  }
  return {
    all: [...byPath.values()],
    value: (path) => byPath.get(path)?.document?.value,
    exists: (path) => workspace.kind(path) !== undefined,
  };
}

function loadFile(
  workspace: Workspace,
  harness: Harness,
  spec: ConfigFile,
  path: string,
): LoadedFile | undefined {
  const read = readDocument(workspace, path, spec.format);
  // Personal settings are often a link to another checkout's, which the harness follows.
  if (read.status === 'absent' || (spec.personal && workspace.kind(path) === 'link'))
    return undefined;

  const common = {
    path,
    spec,
    shadowed: spec.shadowedBy !== undefined && workspace.kind(spec.shadowedBy) !== undefined,
    linked: isLink(workspace, path),
  };
  if (read.status === 'refused')
    return { ...common, syntaxProblems: spec.lenient ? [] : [read.problem], contentProblems: [] };

  const document = read.content;
  const rejected =
    spec.rejects.length > 0
      ? document.quirks.filter(({ kind }) => spec.rejects.includes(kind))
      : [];
  const toProblem = ({ kind, position }: Quirk): Problem => ({
    at: { file: path, position },
    message: `${QUIRKS[kind].found}, so ${harness.name} ${spec.consequence}.`,
    repair: QUIRKS[kind].repair,
    since: QUIRKS[kind].since,
  });
  const withConsequence = (problem: Problem): Problem => ({
    ...problem,
    message: `${problem.message} ${harness.name} therefore ${spec.consequence}.`,
  });
  // An empty file has nothing to lose, so `sync` may fill it.
  const isEmpty = ({ kind }: Quirk): boolean => kind === 'empty';
  const invalid =
    document.value === undefined
      ? []
      : (spec.validate?.(document.value, { file: path, path: [] }) ?? []);
  return {
    ...common,
    document,
    syntaxProblems: rejected.filter((quirk) => !isEmpty(quirk)).map(toProblem),
    contentProblems: [...rejected.filter(isEmpty).map(toProblem), ...invalid.map(withConsequence)],
  };
}

function isLink(workspace: Workspace, path: string): boolean {
  const folder = workspace.realPath(posix.dirname(path));
  return (
    folder !== undefined &&
    workspace.tree.node(posix.join(folder, posix.basename(path)))?.kind === 'link'
  );
}
