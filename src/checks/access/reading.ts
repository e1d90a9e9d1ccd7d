import type { Problem } from '../../files/documents/model.js';
import { tooDeep } from '../../files/documents/syntax.js';
import { readDocument } from '../../files/workspace/document.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { expandGlob } from '../../files/workspace/glob.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import { ACCESS } from '../../harnesses/access-dialects.js';
import type { AccessContext, Powers, Role } from '../../harnesses/common/access/model.js';
import { isRejected, type HarnessFiles, type LoadedFile } from '../../harnesses/config-file.js';
import type { HarnessSetup } from '../../harnesses/harness.js';

/** All that one agent can do in one version of the project. */
export interface Reading {
  powers: Powers;
  roles: Role[];
  /** Its files that it would ignore, over their syntax or their contents. */
  ignored: Set<string>;
  /** Its files that it may well load and checkrein cannot, each with a value that changes with it. */
  unread: Map<string, string>;
}

export function powersOf(some: Partial<Powers> = {}): Powers {
  const { permits = {}, grants = [], launches = [], servers = [] } = some;
  return { permits, grants, launches, servers };
}

/** With `shared`, the personal files that git ignores are left out: no change can carry them. */
export function readAccess(workspace: Workspace, setup: HarnessSetup, shared: boolean): Reading {
  const { harness, files } = setup;
  const dialect = ACCESS[harness.id];
  const isIgnored = (file: LoadedFile): boolean =>
    isRejected(file) && !(file.document && dialect.vitalFiles?.includes(file.path));
  const isApart = (file: LoadedFile): boolean =>
    file.shadowed ||
    (shared && file.spec.personal === true && workspace.tree.ignores?.(file.path) === true);

  const unread = new Map<string, string>();
  const read: AccessContext['read'] = (file, format) => {
    const result = readDocument(workspace, file, format);
    if (result.status === 'read') return result.content.value;
    if (result.status === 'refused' && isBeyondUs(workspace, result.problem)) {
      const bytes = workspace.bytes(file);
      unread.set(file, bytes.status === 'read' ? fingerprint(bytes.content) : '');
    }
    return undefined;
  };
  for (const file of files.all) {
    if (!file.document && !isApart(file)) read(file.path, file.spec.format);
  }

  const context: AccessContext = {
    harness,
    files: without(files, (file) => isApart(file) || isIgnored(file)),
    find: (pattern) =>
      expandGlob(workspace, pattern).filter((one) => workspace.kind(one) === 'file'),
    text: (file) => textIn(workspace, file),
    read,
  };
  return {
    powers: powersOf(dialect.powers(context)),
    roles: dialect.roles?.(context) ?? [],
    ignored: new Set(files.all.filter(isIgnored).map(({ path }) => path)),
    unread,
  };
}

/** Too large, too deep or not UTF-8: unlike a fault of syntax, none of these need stop an agent. */
function isBeyondUs(workspace: Workspace, { at, message }: Problem): boolean {
  if (workspace.kind(at.file) !== 'file') return false;
  return workspace.text(at.file).status === 'refused' || message === tooDeep(0).message;
}

/** The same object where nothing is left out, so that what was parsed from it is used again. */
function without(files: HarnessFiles, isLeftOut: (file: LoadedFile) => boolean): HarnessFiles {
  const unread = new Set(files.all.filter(isLeftOut).map(({ path }) => path));
  if (unread.size === 0) return files;
  return {
    ...files,
    all: files.all.map((file) => (unread.has(file.path) ? { ...file, document: undefined } : file)),
    value: (path) => (unread.has(path) ? undefined : files.value(path)),
  };
}
