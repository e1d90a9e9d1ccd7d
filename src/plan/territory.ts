import { fixedAuxiliaries, type ConfigFile } from '../harnesses/config-file.js';
import { HARNESSES } from '../harnesses/registry.js';

// The lock says what to remove, and a pull request can edit the lock. So what `sync` may touch is
// decided here, from the registry alone.

export const OUR_FOLDER = '.checkrein';

const linesFile = (path: string): ConfigFile => ({
  path,
  format: 'lines',
  rejects: [],
  consequence: '',
  // Each of our lines starts with the path of something that we made.
  auxiliaries: fixedAuxiliaries(
    [],
    (line) => typeof line === 'string' && bearsOurName(line.replace(/ .*/, '')),
  ),
});

/** Longest first, so that `.opencode/opencode.json` is not taken for a folder's `opencode.json`. */
const DOCUMENTS = [
  ...HARNESSES.flatMap(({ files }) => files.filter(({ borrowed }) => !borrowed)),
  ...HARNESSES.flatMap(({ files }) => files.filter(({ borrowed }) => borrowed)),
  linesFile('.gitattributes'),
  linesFile('.prettierignore'),
].sort((left, right) => right.path.length - left.path.length);

/** `.claude`, `.codex` and so on. `.github` holds much else, so only parts of it count. */
const FOLDERS = new Set([
  OUR_FOLDER,
  ...HARNESSES.flatMap(({ skills }) => skills.folders),
  ...DOCUMENTS.flatMap(({ path }) => /^(?:\.github\/)?[^/]+(?=\/)/.exec(path)?.[0] ?? []),
]);
FOLDERS.delete('.github');

function isPlain(file: string): boolean {
  return file.split('/').every((name) => name !== '' && name !== '.' && name !== '..');
}

/** How to edit a file that can hold our entries, at the project's root or in one of its folders. */
export function documentSpec(file: string): ConfigFile | undefined {
  if (!isPlain(file)) return undefined;
  return DOCUMENTS.find(({ path }) => file === path || file.endsWith(`/${path}`));
}

/** Whether checkrein may write or delete this file as a whole. */
export function mayOwnWhole(file: string): boolean {
  return isPlain(file) && [...FOLDERS].some((folder) => `/${file}`.includes(`/${folder}/`));
}

/** Whether the path itself shows that only checkrein would have made this file. */
export function bearsOurName(file: string): boolean {
  return (
    /(?:^|\/)(?:\.checkrein\/|checkrein[.-][^/]*$)/.test(file) &&
    !/checkrein\.(?:toml|lock|ya?ml)$/.test(file)
  );
}

/** A workflow runs with a token, so nothing that a link or a lock says leads `sync` to one. */
export function isWorkflow(realPath: string): boolean {
  return /(?:^|\/)\.github\/workflows\//i.test(realPath);
}
