import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findGitRoot, readGit } from './git.js';
import type { FileChange } from './tree.js';

// On Windows a file has no run bit. Git then keeps it in its index, and so does checkrein.

/** Asked on every run, so it reads the line that git writes rather than start git. */
function diskHasRunBits(directory: string): boolean {
  if (process.platform === 'win32') return false;
  const folder = join(findGitRoot(directory) ?? directory, '.git');
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const file = join(folder, 'config');
  return !(
    isFolder &&
    existsSync(file) &&
    /^\s*filemode\s*=\s*false/im.test(readFileSync(file, 'utf8'))
  );
}

/** Whether each tracked file may be run, where only git knows. Otherwise it is empty. */
export function indexedRunBits(directory: string): Map<string, boolean> {
  const listing = diskHasRunBits(directory)
    ? undefined
    : readGit(directory, ['ls-files', '--stage', '-z']);
  const rows = listing?.toString().split('\0').filter(Boolean) ?? [];
  return new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.startsWith('100755')]));
}

/**
 * Tells git the run bits of written files, where the disk cannot. It stages no content. Gives the
 * files for which git would not be told.
 */
export function recordRunBits(directory: string, changes: FileChange[]): string[] {
  const written = changes.filter(
    ({ content, executable, wasExecutable }) => content && (executable || wasExecutable),
  );
  if (written.length === 0 || diskHasRunBits(directory) || !findGitRoot(directory)) return [];
  const known = indexedRunBits(directory);

  return [true, false].flatMap((bit) => {
    const files = written
      .filter(({ file, executable }) => executable === bit && (known.get(file) ?? false) !== bit)
      .map(({ file }) => file);
    const args = [
      'add',
      '--intent-to-add',
      `--chmod=${bit ? '+x' : '-x'}`,
      '--pathspec-from-file=-',
      '--pathspec-file-nul',
    ];
    return files.length === 0 || readGit(directory, args, files.join('\0')) ? [] : files;
  });
}
