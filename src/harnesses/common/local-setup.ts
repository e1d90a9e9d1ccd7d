import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import type { Format } from '../../files/documents/model.js';
import type { Value } from '../../files/documents/value.js';
import type { HarnessFiles } from '../config-file.js';
import type { Machine } from './servers/user-tables.js';

export interface LocalContext {
  machine: Machine & { read(file: string, format: Format): Value | undefined };
  files: HarnessFiles;
  /** The guard is registered for this harness. */
  guarded: boolean;
  /** The guard is, or a hook of the policy. */
  hooked: boolean;
}

/** Something outside the project that keeps its rules from holding. */
export interface Obstacle {
  message: string;
  repair: string;
  /** It may be in the way, and checkrein cannot tell. */
  uncertain?: boolean;
}

/** What `doctor` needs to know of a harness on one person's machine. */
export interface LocalSetup {
  /** It counts as installed when one of these programs is on the path, or its folder exists. */
  programs: string[];
  folder(machine: Machine): string;
  obstacles(context: LocalContext): (Obstacle | false)[];
}

/** Whether a folder that a harness has recorded is the project, or holds it. */
export function holdsProject(folder: string, { project }: Machine): boolean {
  const way = relative(realFolder(folder), project);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function realFolder(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return folder;
  }
}

export function stopsHooks(setting: string, file: string): Obstacle {
  return {
    message: `\`${setting}\` in ${file} stops hooks that the policy needs.`,
    repair: 'Remove that setting.',
  };
}
