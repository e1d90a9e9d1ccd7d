import { remembered } from '../../lib/collections/remembered.js';
import { Failure } from '../../lib/failure.js';
import { FOLDER_MODE, type GitEntry, type GitObjects } from './commit.js';
import { readGit } from './git.js';

/** How many trees one git process is asked for. */
const BATCH = 1000;

/**
 * The objects of the repository that holds `directory`. A process costs more than hundreds of
 * trees do, so each one that is missed brings all the others that have been seen and not yet read.
 */
export function localObjects(directory: string): GitObjects {
  const trees = new Map<string, Map<string, GitEntry> | undefined>();
  const seen: string[] = [];

  function readTrees(names: string[]): void {
    const request = names.map((name) => `${name}^{tree}\n`).join('');
    const contents = batchContents(readGit(directory, ['cat-file', '--batch'], request));
    names.forEach((name, index) => {
      const content = contents[index];
      const entries = content && parseTree(content, name.length / 2);
      trees.set(name, entries);
      entries?.forEach(({ mode, sha }) => mode === FOLDER_MODE && seen.push(sha));
    });
  }

  return {
    blob: remembered((sha) => readGit(directory, ['cat-file', 'blob', sha]) ?? lacking(sha)),
    tree(sha) {
      if (!trees.has(sha)) {
        readTrees([...new Set([sha, ...seen.splice(0, BATCH)])].filter((one) => !trees.has(one)));
      }
      return trees.get(sha) ?? lacking(sha);
    },
  };
}

function lacking(sha: string): never {
  throw new Failure(`This clone lacks the object ${sha}.`);
}

/** Each answer is a line that ends in a size, and that many bytes. Or it ends in `missing`. */
function batchContents(output: Buffer = Buffer.alloc(0)): (Buffer | undefined)[] {
  const contents: (Buffer | undefined)[] = [];
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1 || output.length;
    const size = Number(output.toString('latin1', at, start).split(' ')[2]);
    contents.push(Number.isNaN(size) ? undefined : output.subarray(start, start + size));
    at = Number.isNaN(size) ? start : start + size + 1;
  }
  return contents;
}

/** Each row is a mode, a space, a name, a zero byte and the object's hash. */
function parseTree(content: Buffer, hashLength: number): Map<string, GitEntry> {
  const entries = new Map<string, GitEntry>();
  for (let at = 0; at < content.length;) {
    const space = content.indexOf(0x20, at);
    const hash = content.indexOf(0, space) + 1;
    const mode = content.toString('latin1', at, space).padStart(FOLDER_MODE.length, '0');
    at = hash + hashLength;
    entries.set(content.toString('utf8', space + 1, hash - 1), {
      mode,
      sha: content.toString('hex', hash, at),
    });
  }
  return entries;
}
