import { rememberedFor } from '../../lib/collections/remembered.js';
import { POLICY_FILE } from '../../model/policy.js';
import { Unreadable, type Tree } from '../../files/workspace/tree.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';

// `check` has to be quick in a repository of any size, so the walk is bounded.
const MAX_DEPTH = 3;
const MAX_FOLDERS = 500;
/** A subfolder with more names than this holds data, and is not looked into. */
const MAX_NAMES = 2000;

/** For more names than this, one listing of a folder is quicker than asking about each. */
const FEW_NAMES = 8;

/** Config under these is a sample or someone else's, and nobody starts a session there. */
const NOT_WORKED_IN =
  /^(?:\..*|node_modules|vendor|third_party|dist|build|target|(?:__)?(?:test|fixture|example|template)s?(?:__)?|testdata)$/;

/**
 * Prepares to list the project's folders that may hold one of some files, shallowest first and
 * without those that are projects of their own.
 */
export function subfolderFinder(tree: Tree): (files: readonly string[]) => string[] {
  return (files) => {
    const names = firstNames(files);
    return walked(tree).filter((folder) =>
      ifReadable(() => holds(tree, folder, names) && !isProject(tree, folder)),
    );
  };
}

/** The folders, however deep or many, in which git tracks something by one of the files' first names. */
export function trackedSubfolders(tree: Tree, files: readonly string[]): string[] {
  const names = firstNames(files).map((name) => name.replace(/\W/g, '\\$&'));
  const named = new RegExp(`/(?:${names.join('|')})(?:/|$)`);
  const folders = (tree.tracked?.() ?? [])
    .filter((path) => named.test(path))
    .map((path) => path.slice(0, path.search(named)));
  return [...new Set(folders)].filter(
    (folder) => !folder.split('/').some((name) => NOT_WORKED_IN.test(name)),
  );
}

/** Whether a folder is part of a project of its own, below the tree's root. */
export function isInOtherProject(tree: Tree, folder: string): boolean {
  return folder
    .split('/')
    .some((_, depth, names) => isProject(tree, names.slice(0, depth + 1).join('/')));
}

function firstNames(files: readonly string[]): string[] {
  return [...new Set(files.map((file) => file.replace(/\/.*/, '')))];
}

const walked = rememberedFor(walk);

function walk(tree: Tree): string[] {
  const found = children(tree, '', Infinity);
  // The loop also visits what it appends.
  for (const folder of found) {
    if (found.length >= MAX_FOLDERS || folder.split('/').length === MAX_DEPTH) break;
    ifReadable(() => isProject(tree, folder) || found.push(...children(tree, folder, MAX_NAMES)));
  }
  return found.slice(0, MAX_FOLDERS);
}

/** A folder that this user may not enter, such as a database's, is none that their agent starts in. */
function ifReadable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function children(tree: Tree, parent: string, limit: number): string[] {
  const pathOf = (name: string): string => (parent === '' ? name : `${parent}/${name}`);
  const amongNames = (names: string[]): string[] =>
    names.length > limit ? [] : names.filter((name) => tree.node(pathOf(name))?.kind === 'folder');
  return (tree.folders?.(parent, limit) ?? amongNames(tree.names(parent)))
    .filter((name) => !NOT_WORKED_IN.test(name))
    .sort()
    .map(pathOf);
}

function holds(tree: Tree, folder: string, names: string[]): boolean {
  if (names.length > FEW_NAMES) {
    return tree.names(folder).some((other) => names.some((name) => matchesWildcard(name, other)));
  }
  return names.some((name) =>
    name.includes('*')
      ? tree.names(folder).some((other) => matchesWildcard(name, other))
      : tree.node(`${folder}/${name}`) !== undefined,
  );
}

function isProject(tree: Tree, folder: string): boolean {
  return holds(tree, folder, ['.git', POLICY_FILE]);
}
