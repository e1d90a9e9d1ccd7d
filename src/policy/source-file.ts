import type { Problem } from '../files/documents/model.js';
import { findSecrets } from '../files/secrets/find.js';
import { readDocument } from '../files/workspace/document.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { isBuddyFile, readBuddyFile } from './buddy.js';
import { readIncludedFile, type SourceFile } from './checkrein-file.js';
import type { Confinement } from './paths.js';
import type { SourceSpot } from './forms/spot.js';
import { isTuffFile, readTuffFile } from './tuff/manifest.js';

/** The whole of a source file, or undefined when it cannot be read as TOML. */
export function openSource(
  workspace: Workspace,
  file: string,
  problems: Problem[],
): SourceSpot | undefined {
  const read = readDocument(workspace, file, 'toml');
  if (read.status !== 'read') {
    problems.push(read.status === 'refused' ? read.problem : absent(file));
    return undefined;
  }

  const document = read.content;
  for (const { path, position, description } of findSecrets(document)) {
    problems.push({
      at: { file, ...(path ? { path } : { position }) },
      message: `A policy is copied into other files, so it cannot hold a literal credential: ${description}.`,
      repair:
        'Keep the value in an environment variable and write `${NAME}` here. If it was ever committed, rotate it.',
    });
  }
  return { file, path: [], value: document.value, problems };
}

/** An included file, in whichever of the three formats it is. */
export function readSource(file: SourceSpot, reach: Confinement): SourceFile {
  if (isTuffFile(file)) return readTuffFile(file, reach);
  if (isBuddyFile(file)) return readBuddyFile(file);
  return readIncludedFile(file, reach);
}

function absent(file: string): Problem {
  return { at: { file }, message: 'There is no such file.', repair: 'Create it, or restore it.' };
}
