import { ignoreList, type IgnoreList } from '../../../lib/matching/ignore-list.js';
import { itemsOf } from '../../../files/documents/value.js';
import type { Subject } from '../../../model/subject.js';
import type { Override } from '../audit/model.js';
import type { Ruling } from '../prediction/model.js';
import type { HarnessFiles } from '../../config-file.js';
import { nearPattern } from './native-subject.js';

/** The patterns of a file in the syntax of .gitignore, each with the index of its line. */
export function ignoreLines(
  files: HarnessFiles,
  file: string,
): { pattern: string; index: number }[] {
  return itemsOf(files.value(file)).flatMap((line, index) =>
    typeof line !== 'string' || /^(?:#|\s*$)/.test(line) ? [] : { pattern: line.trimEnd(), index },
  );
}

/** Roughly what an ignore file keeps the agent from reading. */
export function ignoredPaths(files: HarnessFiles, file: string): Subject[] {
  return ignoreLines(files, file)
    .filter(({ pattern }) => !pattern.startsWith('!'))
    .flatMap(({ pattern }) => nearPattern('read', pattern) ?? []);
}

/** The `!` lines that take back the whole of a line above them. A narrower one is taken as meant. */
export function uncoveredPaths(files: HarnessFiles, file: string): Override[] {
  const lines = ignoreLines(files, file);
  const lastOf = new Map(lines.map(({ pattern, index }) => [pattern, index]));
  return [...lastOf].flatMap(([pattern, index]) => {
    const negation = lastOf.get(`!${pattern}`) ?? -1;
    if (negation < index) return [];
    return {
      at: { file, path: [negation] },
      cause: `\`!${pattern}\``,
      reason: 'A `!` line exempts its path from the lines above it.',
      repair: 'Remove one of the two lines.',
      defeated: { spelling: pattern, at: { file, path: [index] } },
    };
  });
}

/** An ignore file at the project's root, whose lines deny. */
export function ignoreFile(files: HarnessFiles, file: string): IgnoreList<Ruling> {
  return ignoreList<Ruling>(
    ignoreLines(files, file).map(({ pattern, index }) => ({
      pattern,
      ruling: { effect: 'deny', spelling: pattern, at: { file, path: [index] } },
    })),
  );
}
