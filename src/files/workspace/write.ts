import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../../lib/failure.js';
import {
  discardStaged,
  nearestFolder,
  removeEmptyFolders,
  stage,
  STAGED,
  STAGED_FIRST,
  stagedFor,
} from './staging.js';
import type { FileChange } from './tree.js';
import { takeTurn, TURN_FOLDER, type Turn } from './turn.js';
import { FILE_LIMIT, isTooLarge } from './workspace.js';

const MAX_ATTEMPTS = 5;

/** A file is no longer as it was read, so the changes have to be worked out again. */
class Overtaken extends Failure {}

/** A file as a plan found it. With no `before`, it was absent. */
export type Premise = Pick<FileChange, 'file' | 'before'>;

/** Runs `attempt`, which reads the project and then writes, again for as long as others overtake it. */
export function untilUndisturbed<Result>(attempt: () => Result): Result {
  for (let count = 1; ; count++) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof Overtaken) || count === MAX_ATTEMPTS) throw error;
    }
  }
}

/**
 * Applies changes in the order given, while no other run does. Every new content is first written
 * beside its file, so a full disk is met before anything is replaced, and each replacement is one
 * atomic rename. Nothing is replaced unless it, and each of `premises`, is still as it was read.
 */
export function writeChanges(
  directory: string,
  changes: FileChange[],
  premises: Premise[] = [],
): void {
  const files = [...new Set([...changes, ...premises].map(({ file }) => file))];
  const isTidy = (): boolean =>
    !fs.existsSync(join(directory, TURN_FOLDER)) && stagedFor(directory, files).length === 0;
  if (changes.length === 0 && isTidy()) return;

  requireReadable(changes);

  let turn: Turn | undefined;
  try {
    turn = takeTurn(directory, (note) => discardStaged(directory, note.split('\0')));
    discardStaged(directory, files);
    turn.leaveNote(changes.map(({ file }) => file).join('\0'));
    const moved = premises.find(
      ({ file, before }) => !isSame(contentOf(join(directory, file)), before),
    );
    if (moved) throw failureOver(moved.file, new Overtaken(), true);
    applySteps(directory, stepsOf(directory, changes), turn);
  } catch (error) {
    throw error instanceof Failure ? error : failureOver("the project's folder", error, true);
  } finally {
    turn?.end();
  }
}

/** Throws if these changes would leave a file that checkrein refuses to read. */
export function requireReadable(changes: FileChange[]): void {
  const oversized = [...lastOfEach(changes).values()].find(isTooLarge);
  if (!oversized) return;
  throw new Failure(
    `${oversized.file} would be larger than the limit of ${FILE_LIMIT}, and could not be read again. No file was changed. Shorten the policy.`,
  );
}

function lastOfEach(changes: FileChange[]): Map<string, FileChange> {
  return new Map(changes.map((change) => [change.file, change]));
}

interface Step {
  change: FileChange;
  path: string;
  staged: string;
  /** What the file has to hold just before this step. */
  expected: Uint8Array | undefined;
  /** Its owner and mode until then. */
  stats?: fs.Stats;
}

function stepsOf(directory: string, changes: FileChange[]): Step[] {
  const last = lastOfEach(changes);
  const earlier = new Map<string, FileChange>();
  return changes.map((change) => {
    const path = join(directory, change.file);
    const previous = earlier.get(change.file);
    earlier.set(change.file, change);
    return {
      change,
      path,
      staged: path + (last.get(change.file) === change ? STAGED : STAGED_FIRST),
      expected: previous ? previous.content : change.before,
    };
  });
}

function applySteps(directory: string, steps: Step[], turn: Turn): void {
  const files = steps.map(({ change }) => change.file);
  const folders = new Set(files.map((file) => dirname(file)));
  const existing = new Set([...folders].map((folder) => nearestFolder(directory, folder)));
  const applied: Step[] = [];
  let current = steps[0];

  try {
    for (current of steps) {
      const { content, executable } = current.change;
      turn.showLife();
      current.stats = fs.statSync(current.path, { throwIfNoEntry: false });
      if (content) stage(current.staged, content, executable, current.stats);
    }
    for (current of steps) {
      turn.showLife();
      replace(current, current.expected, current.change.content);
      applied.push(current);
    }
  } catch (error) {
    // An undoing that stops leaves what a killed run would, which the next one can finish.
    const isUndone = applied.reverse().every(undo);
    discardStaged(directory, files, existing);
    for (const folder of folders) removeEmptyFolders(directory, folder, existing);
    throw failureOver(current?.change.file ?? '', error, isUndone);
  }
  for (const folder of folders) removeEmptyFolders(directory, folder, new Set());
}

/** Puts the staged content in the file's place or, with none, deletes the file. */
function replace(step: Step, expected?: Uint8Array, content?: Uint8Array): void {
  const { path, staged } = step;
  // Held open, the old file shows a write that lands after the last look. Windows replaces no open file.
  const held =
    expected && process.platform !== 'win32'
      ? unlessAbsent(() => fs.openSync(path, 'r'))
      : undefined;
  try {
    if (!isSame(contentOf(path), expected)) throw new Overtaken();
    if (content) fs.renameSync(staged, path);
    else fs.rmSync(path, { force: true });

    const last = held === undefined ? expected : fs.readFileSync(held);
    if (isSame(last, expected)) return;
    restore(step, content, last);
    throw new Overtaken();
  } finally {
    if (held !== undefined) fs.closeSync(held);
  }
}

function restore(step: Step, written: Uint8Array | undefined, old: Uint8Array | undefined): void {
  if (old) stage(step.staged, old, ((step.stats?.mode ?? 0) & 0o100) !== 0, step.stats);
  replace(step, written, old);
}

/** False when the file cannot be put back, or somebody has edited it since. */
function undo(step: Step): boolean {
  try {
    restore(step, step.change.content, step.expected);
    return true;
  } catch {
    return false;
  }
}

function failureOver(file: string, error: unknown, isUndone: boolean): Failure {
  const state = isUndone
    ? 'No file was changed.'
    : 'Some files are already written, and the next run finishes the rest.';
  if (error instanceof Overtaken)
    return new Overtaken(`Another program changed ${file} meanwhile. ${state} Run this again.`);
  const cause = (error as NodeJS.ErrnoException).code ?? 'unknown error';
  return new Failure(`Could not write ${file} (${cause}). ${state}`);
}

function contentOf(path: string): Uint8Array | undefined {
  return unlessAbsent(() => (fs.statSync(path).isFile() ? fs.readFileSync(path) : undefined));
}

function unlessAbsent<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

function isSame(left: Uint8Array | undefined, right: Uint8Array | undefined): boolean {
  return left && right ? Buffer.compare(left, right) === 0 : left === right;
}
