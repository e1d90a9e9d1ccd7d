import { readDocument } from '../../files/workspace/document.js';
import { expandGlob } from '../../files/workspace/glob.js';
import type { Workspace } from '../../files/workspace/workspace.js';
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
  const isUnread = (file: LoadedFile): boolean =>
    file.shadowed ||
    isIgnored(file) ||
    (shared && file.spec.personal === true && workspace.tree.ignores?.(file.path) === true);

  const context: AccessContext = {
    harness,
    files: without(files, isUnread),
    find: (pattern) =>
      expandGlob(workspace, pattern).filter((one) => workspace.kind(one) === 'file'),
    text(file) {
      const read = workspace.text(file);
      return read.status === 'read' ? read.content : undefined;
    },
    read(file, format) {
      const read = readDocument(workspace, file, format);
      return read.status === 'read' ? read.content.value : undefined;
    },
  };
  return {
    powers: powersOf(dialect.powers(context)),
    roles: dialect.roles?.(context) ?? [],
    ignored: new Set(files.all.filter(isIgnored).map(({ path }) => path)),
  };
}

/** The same object where nothing is left out, so that what was parsed from it is used again. */
function without(files: HarnessFiles, isUnread: (file: LoadedFile) => boolean): HarnessFiles {
  const unread = new Set(files.all.filter(isUnread).map(({ path }) => path));
  if (unread.size === 0) return files;
  return {
    ...files,
    all: files.all.map((file) => (unread.has(file.path) ? { ...file, document: undefined } : file)),
    value: (path) => (unread.has(path) ? undefined : files.value(path)),
  };
}
