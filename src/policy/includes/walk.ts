import { posix } from 'node:path';
import type { Problem } from '../../files/documents/model.js';
import { isTable } from '../../files/documents/value.js';
import { findSecrets } from '../../files/secrets/find.js';
import { readDocument } from '../../files/workspace/document.js';
import { isGlob } from '../../files/workspace/glob.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { SHARED_FOLDER } from '../../model/policy.js';
import { PRESET_FOLDER } from '../../model/preset.js';
import { isBuddyFile, readBuddyFile } from '../buddy.js';
import { readIncludedFile, type SourceFile } from '../checkrein-file.js';
import { refuse, type SourceSpot } from '../forms/spot.js';
import { LIMITS } from '../limits.js';
import { findPaths, isInside, type Confinement } from '../paths.js';
import { isTuffFile, readTuffFile } from '../tuff/manifest.js';

/** All that has been read by following includes inside one project, or one shared policy. */
export interface Walk extends Confinement {
  problems: Problem[];
  /** Each file that was opened, by its real path, with the path that led to it. */
  sources: Map<string, string>;
  files: SourceFile[];
  /** The includes that name another repository. They are not followed here. */
  remote: SourceSpot[];
}

export function startWalk(workspace: Workspace, root = ''): Walk {
  return {
    workspace,
    root,
    searches: new Map(),
    problems: [],
    sources: new Map(),
    files: [],
    remote: [],
  };
}

/**
 * Reads a file and all that it includes. A file that is reached twice counts once. `chain` holds
 * the real paths of the files whose includes led here.
 */
export function visit(walk: Walk, file: string, chain: string[] = [], read = readSource): void {
  const real = walk.workspace.realPath(file) ?? file;
  if (walk.sources.has(real)) return;
  walk.sources.set(real, file);

  const spot = openSource(walk.workspace, file, walk.problems);
  if (!spot) return;
  const contents = read(spot, walk);
  walk.files.push(contents);

  for (const include of contents.includes ?? []) {
    if (isTable(include.value)) walk.remote.push(include);
    else follow(walk, include, posix.dirname(file), [...chain, real]);
  }
}

/** Reads the files that the path or pattern at `spot` names, starting at `folder`. */
export function follow(walk: Walk, spot: SourceSpot, folder: string, chain: string[] = []): void {
  const pattern = spot.value;
  if (typeof pattern !== 'string' || pattern.trim() === '') {
    return refuse(spot, {
      message: 'An include is a path, a pattern or a `{ git, ref, path }` table.',
      repair: 'Write it like `"policies/*.toml"`.',
    });
  }
  if (/^(?:[a-z]+:\/\/|git@)/.test(pattern)) {
    return refuse(spot, {
      message: 'A plain include names a file of this project, not an address.',
      repair: 'Write `{ git = "…", ref = "v1", path = "policy.toml" }` for another repository.',
    });
  }
  if (chain.length > LIMITS.includeDepth) {
    return refuse(spot, {
      message: `Includes are nested deeper than the limit of ${LIMITS.includeDepth} here.`,
      repair: "Include this file from the project's `checkrein.toml` instead.",
    });
  }

  const paths = findPaths(spot, pattern, folder, walk);
  if (!paths) return;
  const files = isGlob(pattern)
    ? matchedFiles(walk, spot, paths)
    : paths.filter((path) => isIncludable(walk, spot, path, chain));

  for (const file of files) {
    if (walk.sources.size >= LIMITS.files) {
      return refuse(spot, {
        message: `The policy passes the limit of ${LIMITS.files} files here.`,
        repair: 'Include fewer files.',
      });
    }
    visit(walk, file, chain);
  }
}

/** A pattern that finds nothing is a mistake: the rules that it was meant to bring would be missing. */
function matchedFiles(walk: Walk, spot: SourceSpot, paths: string[]): string[] {
  const files = paths.filter(
    (path) =>
      walk.workspace.kind(path) !== 'folder' &&
      !isCopy(walk, path) &&
      !isInside(path, PRESET_FOLDER),
  );
  if (files.length === 0) {
    refuse(spot, {
      message: 'This pattern matches no file.',
      repair: 'Correct it or remove it. It starts at the folder of the file that holds it.',
    });
  }
  return files;
}

function isIncludable(walk: Walk, spot: SourceSpot, path: string, chain: string[]): boolean {
  const kind = walk.workspace.kind(path);

  if (kind === undefined || kind === 'folder') {
    refuse(spot, {
      message: kind ? 'This is a folder, and an include names files.' : 'There is no such file.',
      repair: kind
        ? 'Name the file in it, or several with a pattern like `policies/*.toml`.'
        : 'Correct the path or remove it. It starts at the folder of the file that holds it.',
    });
  } else if (chain.includes(walk.workspace.realPath(path) ?? path)) {
    refuse(spot, {
      message: 'This include makes a cycle: it leads back to a file that includes this one.',
      repair: 'Remove it. That file is already part of the policy.',
    });
  } else if (isCopy(walk, path)) {
    refuse(spot, {
      message: 'This is the copy of a shared policy, which only `checkrein update` maintains.',
      repair: 'Include it as `{ git, ref, path }`.',
    });
  } else {
    return true;
  }
  return false;
}

function isCopy({ root }: Walk, path: string): boolean {
  return root === '' && isInside(path, SHARED_FOLDER);
}

/** Every file that the walk's contents depend on. */
export function filesUsed({ workspace, sources, files }: Walk): string[] {
  const carried = files.flatMap(({ skills = [], carries = [] }) => [
    ...skills.filter((skill) => !skill.files).map((skill) => skill.folder),
    ...carries,
  ]);
  const used = new Set([...sources.values(), ...carried]);
  const listed = new Set<string>();

  // A set visits what is added to it during the loop. Links may lead round to a listed folder.
  for (const path of used) {
    const real = workspace.realPath(path);
    if (real === undefined || listed.has(real)) continue;
    listed.add(real);
    for (const name of workspace.names(path)) used.add(posix.join(path, name));
  }
  return [...used].filter((path) => workspace.kind(path) === 'file').sort();
}

/** The whole of a source file, or undefined when it cannot be read as TOML. */
function openSource(
  workspace: Workspace,
  file: string,
  problems: Problem[],
): SourceSpot | undefined {
  const read = readDocument(workspace, file, 'toml');
  if (read.status !== 'read') {
    const absent = {
      at: { file },
      message: 'There is no such file.',
      repair: 'Create it, or restore it.',
    };
    problems.push(read.status === 'refused' ? read.problem : absent);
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
function readSource(file: SourceSpot, reach: Confinement): SourceFile {
  if (isTuffFile(file)) return readTuffFile(file, reach);
  if (isBuddyFile(file)) return readBuddyFile(file);
  return readIncludedFile(file, reach);
}
