import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Format } from '../../files/documents/model.js';
import type { KeyPath, Value } from '../../files/documents/value.js';
import { attempt } from '../../lib/attempt.js';
import type { HarnessFiles } from '../config-file.js';
import { unsupported } from './unsupported.js';

/** One person's computer, as far as it decides where their own files are. Paths are absolute. */
export interface Machine {
  home: string;
  env: Record<string, string | undefined>;
  platform: string;
  project: string;
  /** Every path by which a harness may know the project: as given, without links, its git root. */
  projectNames: string[];
  /** What a JSON file holds, or undefined when it is absent or does not parse. */
  readJson(file: string): Value | undefined;
}

/** A table of servers that is not part of the project's shared files. */
export interface UserTable {
  /** For all of a person's projects, for them in this project only, or brought by a plugin. */
  scope: 'user' | 'local' | 'plugin';
  file: string;
  format: Format;
  path: KeyPath;
  plugin?: string;
  /** Everything in it is switched off. */
  disabled?: boolean;
  /** Respells an entry of an older layout as the harness's dialect reads it. */
  modernise?: (entry: Value) => Value;
}

export function userTable(file: string, ...path: string[]): UserTable {
  return { scope: 'user', file, format: file.endsWith('.toml') ? 'toml' : 'json', path };
}

/** The folder that a variable names, or else this one below the home folder. */
export function folderFrom({ env, home }: Machine, variable: string, belowHome: string): string {
  return env[variable] || join(home, belowHome);
}

export function xdgConfig(machine: Machine): string {
  return folderFrom(machine, 'XDG_CONFIG_HOME', '.config');
}

export function windowsAppData(machine: Machine): string {
  return folderFrom(machine, 'APPDATA', 'AppData/Roaming');
}

export interface LocalContext {
  machine: Machine & { read(file: string, format: Format): Value | undefined };
  /** Whether a program is on the path. */
  has(program: string): boolean;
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

export const DOCUMENTED_ONLY = unsupported(
  'checkrein knows this agent only from its documentation, and cannot tell whether a setting on this machine overrides the rules.',
);

/** Whether a folder that a harness has recorded is the project, or holds it. */
export function holdsProject(folder: string, { project }: Machine): boolean {
  const way = relative(attempt(() => realpathSync(folder)) ?? folder, project);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function stopsHooks(setting: string, file: string): Obstacle {
  return {
    message: `\`${setting}\` in ${file} stops hooks that the policy needs.`,
    repair: 'Remove that setting.',
  };
}
