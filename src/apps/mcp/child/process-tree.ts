import { spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { groupsDescendedFrom } from './process-table.js';

/** How long a process has to end by itself, before each firmer step. */
const GRACE_MS = 1000;
const POLL_MS = 25;
const WINDOWS = process.platform === 'win32';

export interface Launch {
  command: string;
  args: string[];
  directory: string;
  /** The child's whole environment. */
  env: Map<string, string>;
}

export type Ending =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  /** `cause` is an error code such as ENOENT. */
  | { kind: 'not-started'; cause: string };

export interface ProcessTree {
  child: ChildProcessWithoutNullStreams;
  /** Settles when the first process ends, whatever its descendants do. */
  ended: Promise<Ending>;
  /** Ends every process of the tree, and settles once its output has been read. */
  stop(): Promise<void>;
}

/** For each running tree, what kills it at once. */
const running = new Set<() => void>();

/**
 * Starts a program, with no shell, such that it and its descendants never outlive this process.
 * Gives an ending instead when the system will not take the command line at all.
 */
export function startProcessTree({ command, args, directory, env }: Launch): ProcessTree | Ending {
  try {
    const child = spawn(command, args, {
      cwd: directory,
      env: Object.fromEntries(env),
      // A process group of its own is what lets one signal reach the whole tree.
      detached: !WINDOWS,
      windowsHide: true,
    });
    return superviseTree(child as ChildProcessWithoutNullStreams);
  } catch (error) {
    return notStarted(error as NodeJS.ErrnoException);
  }
}

/** Only the code is kept: Node's message quotes the offending value, which may be a secret. */
function notStarted({ code }: NodeJS.ErrnoException): Ending {
  return { kind: 'not-started', cause: code ?? 'unknown error' };
}

function superviseTree(child: ChildProcessWithoutNullStreams): ProcessTree {
  // A program may exit without reading its input. `ended` reports that.
  child.stdin.on('error', () => {});

  const closed = new Promise((resolve) => child.once('close', resolve));
  const ended = new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve(notStarted(error)));
    child.once('exit', (code, signal) => {
      resolve(signal ? { kind: 'signal', signal } : { kind: 'exit', code: code ?? 0 });
    });
  });

  const signalTree = WINDOWS ? windowsSignaller(child) : groupSignaller(child.pid);
  const kill = (): void => void signalTree('SIGKILL');
  track(kill);

  const stop = async (): Promise<void> => {
    await endTree(signalTree, () => child.stdin.end());
    untrack(kill);

    // A daemon that got away could hold the pipes open for ever.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();
  };

  let stopping: Promise<void> | undefined;
  return { child, ended, stop: () => (stopping ??= stop()) };
}

export function describeEnding(ending: Ending): string {
  if (ending.kind === 'exit') return `exited with code ${ending.code}`;
  if (ending.kind === 'signal') return `was ended by ${ending.signal}`;
  if (ending.cause === 'ENOENT') return 'could not start: the program was not found';
  if (ending.cause === 'EACCES') return 'could not start: the program is not executable';
  if (ending.cause === 'E2BIG') return 'could not start: the command line is too long';
  return `could not start (${ending.cause})`;
}

/** Sends a signal, or with none only looks. Returns whether anything of the tree was alive. */
type Signaller = (signal?: NodeJS.Signals) => boolean;

async function endTree(signalTree: Signaller, closeInput: () => void): Promise<void> {
  // The signal goes first: once a parent has exited, its detached children cannot be traced.
  signalTree('SIGTERM');
  closeInput();
  if (await becomesEmpty(signalTree)) return;

  signalTree('SIGKILL');
  await becomesEmpty(signalTree);
}

async function becomesEmpty(signalTree: Signaller): Promise<boolean> {
  const deadline = performance.now() + GRACE_MS;
  while (signalTree()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

function groupSignaller(leader: number | undefined): Signaller {
  let groups = new Set(leader === undefined ? [] : [leader]);

  return (signal) => {
    groups = groupsDescendedFrom(groups);
    for (const group of groups) {
      try {
        process.kill(-group, signal ?? 0);
      } catch {
        groups.delete(group); // It has just ended, or now belongs to another user.
      }
    }
    return groups.size > 0;
  };
}

/** Windows has no gentle signal, and finds a tree only while its first process lives. */
function windowsSignaller(child: ChildProcessWithoutNullStreams): Signaller {
  return (signal) => {
    const alive = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    if (alive && signal) {
      spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    }
    return alive;
  };
}

// The trees are outside our process group, so Ctrl-C does not reach them by itself.
const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function track(kill: () => void): void {
  running.add(kill);
  if (running.size > 1) return;
  process.on('exit', killAll);
  for (const signal of FATAL_SIGNALS) process.on(signal, exitOn);
}

function untrack(kill: () => void): void {
  running.delete(kill);
  if (running.size > 0) return;
  process.off('exit', killAll);
  for (const signal of FATAL_SIGNALS) process.off(signal, exitOn);
}

function killAll(): void {
  for (const kill of running) kill();
}

function exitOn(signal: NodeJS.Signals): void {
  process.exit(128 + constants.signals[signal]);
}
