import { locate } from '../../lib/portable-path.js';
import { hostOf } from '../../model/meaning/hosts.js';
import type { FetchAction, FileAction, Reach } from '../../model/meaning/actions.js';
import type { ShellDialect } from '../model.js';

/** What a program can be told about where it runs. Paths are as its arguments name them. */
export interface ProgramContext {
  root: string;
  home: string;
  cwd: string;
  stdin: string;
  /** What it prints reaches the agent, and no other program or file. */
  isShown: boolean;
  kind(path: string): 'file' | 'folder' | undefined;
  glob(pattern: string): string[];
  /** The names in a folder. */
  list(folder: string): string[];
  isLink(path: string): boolean;
  /** The text behind a path, where the script itself supplies it. No file is ever opened. */
  content(path: string): string | undefined;
  /** Counts work that can outgrow the arguments towards the script's limit. */
  spend(work: number): void;
}

interface Surroundings {
  /** The folders that it changes to first, one after the other. */
  folders?: string[];
  remote?: boolean;
  /** It runs in the calling shell, so that a `cd` inside it lasts. */
  sameShell?: boolean;
  stdin?: string;
}

export type LaunchStep = Surroundings &
  /** With `isScript`, the first word is a file that an interpreter has been given. */
  (
    | { kind: 'command'; words: string[]; isScript?: boolean }
    /** `parameters` start at `$0`. */
    | { kind: 'script'; text: string; parameters?: string[]; dialect?: ShellDialect }
  );

/** Where an interpreter takes its program from. `-` is standard input. */
export type CodeStep = { kind: 'code' } & ({ file: string } | { text: string });

/** One thing that a program does with its arguments. */
export type ProgramStep =
  FileAction | FetchAction | LaunchStep | CodeStep | { kind: 'link'; path: string; target: string };

export type ProgramReader = (args: string[], context: ProgramContext) => ProgramStep[];

export function reads(paths: string[], reach: Reach = 'contents'): FileAction[] {
  return paths.map((path) => ({ kind: 'read', path, reach }));
}

export function edits(paths: string[], reach: Reach = 'itself'): FileAction[] {
  return paths.map((path) => ({ kind: 'edit', path, reach }));
}

/** Removing a link leaves its target alone, unless a final slash leads through it. */
export function removes(paths: string[], reach: Reach): FileAction[] {
  return paths.map((path) => ({ kind: 'edit', path, reach, keepsLink: !path.endsWith('/') }));
}

/** Removes each path, and all that lies below it. */
export function deletes(paths: string[]): FileAction[] {
  return removes(paths, 'tree').map((action) => ({ ...action, deletes: 'whole' }));
}

export function fetches(addresses: string[]): FetchAction[] {
  return addresses
    .flatMap((address) => hostOf(address) ?? [])
    .map((host) => ({ kind: 'fetch', host }));
}

/** A path as it is meant after options such as `-C FOLDER`. */
export function inFolders(folders: string[], path: string): string {
  return [...folders, path].reduce((folder, next) => locate(folder, next));
}

export function movedTo(folders: string[], steps: ProgramStep[]): ProgramStep[] {
  return steps.map((step) => {
    if (step.kind === 'command' || step.kind === 'script') return { ...step, folders };
    return 'path' in step ? { ...step, path: inFolders(folders, step.path) } : step;
  });
}
