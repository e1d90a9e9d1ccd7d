import { posix } from 'node:path';
import { remembered } from '../../lib/collections/remembered.js';
import type { Problem } from '../documents/model.js';
import { decodeText } from './text.js';
import { Unreadable, type FileChange, type Node, type Tree } from './tree.js';

const MEBIBYTE = 1024 * 1024;
export const MAX_FILE_MEBIBYTES = 16;
export const FILE_LIMIT = `${MAX_FILE_MEBIBYTES} MiB`;
export const MAX_PATH_DEPTH = 100;
const MAX_LINKS = 32;

export type Read<Content> =
  | { status: 'read'; content: Content; executable: boolean }
  /** `blockedBy` is a file that stands where one of the path's folders would have to be. */
  | { status: 'absent'; blockedBy?: string }
  | { status: 'refused'; problem: Problem };

/** A project's files, with links followed as far as the project's edge and no further. */
export interface Workspace {
  tree: Tree;
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** Where a path leads, existing or not. Undefined when that is outside the project or in .git. */
  realPath(path: string): string | undefined;
  /** What is at a path, after links. Something outside the project counts as a `link`. */
  kind(path: string): Node['kind'] | undefined;
  /** The names in a folder, sorted. None when it is not one. */
  names(path: string): string[];
  bytes(path: string): Read<Uint8Array>;
  text(path: string): Read<string>;
}

interface WorkspaceOptions {
  /** What a message calls the part that links may not leave. */
  edge?: string;
  /** In MiB, for a file that is over the usual limit. */
  oversizedLimit?: (path: string) => number;
}

/** A file's text, for a caller that has no use for the reason why there is none. */
export function textIn(workspace: Workspace, file: string): string | undefined {
  const read = workspace.text(file);
  return read.status === 'read' ? read.content : undefined;
}

/** Each of these files that can be read, once. */
export function textsIn(workspace: Workspace, files: string[]): { file: string; text: string }[] {
  return [...new Set(files)].flatMap((file) => {
    const text = textIn(workspace, file);
    return text === undefined ? [] : { file, text };
  });
}

export function isOversized(node: Node | undefined, mebibytes = MAX_FILE_MEBIBYTES): boolean {
  return node?.kind === 'file' && node.size > mebibytes * MEBIBYTE;
}

/** Whether a change would leave a file that cannot be read again. */
export function isTooLarge({ content }: FileChange): boolean {
  return content !== undefined && content.length > MAX_FILE_MEBIBYTES * MEBIBYTE;
}

export function openWorkspace(
  tree: Tree,
  prefix: string,
  { edge = 'the project', oversizedLimit }: WorkspaceOptions = {},
): Workspace {
  const nodeAt = remembered((path) => tree.node(path));
  const realPath = remembered((path) => resolveLinks(path, nodeAt));

  const kind = (path: string): Node['kind'] | undefined => {
    const real = realPath(path);
    return real === undefined ? 'link' : nodeAt(real)?.kind;
  };

  const bytes = remembered((path): Read<Uint8Array> => {
    const real = realPath(path);
    if (real === undefined) {
      return refused(
        path,
        `This path leads outside ${edge} or round in a loop, so checkrein does not follow it.`,
        `Replace the link with the file itself, or point it at a file in ${edge}.`,
      );
    }
    const node = nodeAt(real);
    if (node === undefined) return absence(real, nodeAt);
    if (node.kind !== 'file') {
      return refused(path, 'This is a folder, where a file is expected.', 'Rename or remove it.');
    }
    if (isOversized(node) && isOversized(node, oversizedLimit?.(path))) {
      return refused(
        path,
        `This file is larger than the limit of ${FILE_LIMIT}.`,
        'Make it smaller. If checkrein wrote it, shorten the policy and run `checkrein sync`.',
      );
    }
    try {
      return { status: 'read', content: tree.bytes(real), executable: node.executable };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // It was deleted a moment ago.
      if (error.code === 'ENOENT') return { status: 'absent' };
      return refused(path, `checkrein cannot read this file (${error.code}).`, Unreadable.REPAIR);
    }
  });

  const text = remembered((path): Read<string> => {
    const read = bytes(path);
    if (read.status !== 'read') return read;
    const content = decodeText(read.content);
    if (content !== undefined) return { ...read, content };
    return refused(
      path,
      'This file is not UTF-8 text. It may have been saved as UTF-16 or in a Windows code page.',
      'Save it as UTF-8.',
    );
  });

  const names = remembered((path): string[] => {
    const real = realPath(path);
    return real !== undefined && kind(path) === 'folder' ? tree.names(real).toSorted() : [];
  });

  return { tree, prefix, realPath, kind, names, bytes, text };
}

type NodeAt = (path: string) => Node | undefined;

function resolveLinks(path: string, nodeAt: NodeAt): string | undefined {
  if (isAbsolute(path)) return undefined;
  const resolved: string[] = [];
  const pending = path.split('/').reverse();
  let links = 0;

  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    // A backslash would be a separator on Windows, unseen by this walk.
    if (name.toLowerCase() === '.git' || /[\\\0]/.test(name)) return undefined;
    if (name === '..') {
      if (resolved.pop() === undefined) return undefined;
      continue;
    }
    if (resolved.length >= MAX_PATH_DEPTH) return undefined;
    const node = nodeAt([...resolved, name].join('/'));
    if (node?.kind !== 'link') resolved.push(name);
    else if (++links > MAX_LINKS || isAbsolute(node.target)) return undefined;
    else pending.push(...node.target.split('/').reverse());
  }
  return resolved.join('/');
}

function isAbsolute(path: string): boolean {
  return /^(?:\/|[A-Za-z]:)/.test(path);
}

function absence(real: string, nodeAt: NodeAt): Read<never> {
  for (let parent = posix.dirname(real); parent !== '.'; parent = posix.dirname(parent)) {
    if (nodeAt(parent)?.kind === 'file') return { status: 'absent', blockedBy: parent };
  }
  return { status: 'absent' };
}

function refused(file: string, message: string, repair: string): Read<never> {
  return { status: 'refused', problem: { at: { file }, message, repair } };
}
