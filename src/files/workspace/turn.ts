// One run writes to a project at a time. Each leaves a marker of its own in one folder, and goes
// ahead only if it then sees no other that is alive. As no two markers have one name, clearing a
// dead one away can never take a living one with it.
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../lib/attempt.js';
import { Failure } from '../../lib/failure.js';
import { fingerprint } from './fingerprint.js';
import { giveToFolderOwner, makeFolders } from './ownership.js';

export const TURN_FOLDER = '.checkrein-tmp';

const PATIENCE_MS = 15_000;
/** A run on another machine, or in another container, is known to live only by its signs of life. */
const SILENCE_ELSEWHERE_MS = 10_000;
/** Where a process's start is not known, its id may since have gone to another. */
const SILENCE_HERE_MS = 120_000;

const MARKER = /^(?<machine>[\da-f]{12})-(?<pid>[1-9]\d*)-(?<start>\d*)-\w+$/;

export interface Turn {
  /** Leaves a text for the next run, in case this one is killed. */
  leaveNote(text: string): void;
  showLife(): void;
  end(): void;
}

/** Waits until no other run is writing. `tidyAfter` is given the note of each that was killed. */
export function takeTurn(directory: string, tidyAfter: (note: string) => void): Turn {
  const folder = join(directory, TURN_FOLDER);
  const unique = Math.random().toString(36).slice(2).padEnd(1, '0');
  const name = [machineId(), process.pid, startOf(process.pid) ?? '', unique].join('-');
  const marker = join(folder, name);
  const end = (): void => {
    try {
      fs.unlinkSync(marker);
      fs.rmdirSync(folder);
    } catch {
      // Another run is waiting in it, and will remove it in turn.
    }
  };

  for (const deadline = Date.now() + PATIENCE_MS; ; pause(20 + Math.random() * 80)) {
    if (!mark(folder, marker)) continue;
    const others = fs.readdirSync(folder).filter((other) => other !== name && MARKER.test(other));
    const living = others.find((other) => isAlive(folder, other));
    if (living === undefined) {
      for (const dead of others) bury(join(folder, dead), tidyAfter);
      return {
        leaveNote: (text) => fs.writeFileSync(marker, text),
        showLife: () => fs.utimesSync(marker, new Date(), new Date()),
        end,
      };
    }
    end();
    if (Date.now() < deadline) continue;
    throw new Failure(
      `Another checkrein (process ${MARKER.exec(living)?.groups?.pid}) is writing to this project. This one changed no file. Run it again when that has finished.`,
    );
  }
}

/** False when a run that was just ending took the folder away. */
function mark(folder: string, marker: string): boolean {
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Failure(`checkrein needs the name ${TURN_FOLDER} while it writes. Remove that file.`);
  try {
    makeFolders(folder);
    fs.writeFileSync(marker, '', { flag: 'wx' });
    giveToFolderOwner(marker);
    return true;
  } catch (error) {
    const isRace = (error as NodeJS.ErrnoException).code === 'ENOENT';
    if (isRace && fs.existsSync(join(folder, '..'))) return false;
    throw error;
  }
}

function bury(marker: string, tidyAfter: (note: string) => void): void {
  if (fs.lstatSync(marker, { throwIfNoEntry: false })?.isFile())
    tidyAfter(fs.readFileSync(marker, 'utf8'));
  fs.rmSync(marker, { force: true, recursive: true });
}

function isAlive(folder: string, name: string): boolean {
  const { machine, pid, start } = MARKER.exec(name)?.groups ?? {};
  const touched = fs.lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
  // It was there a moment ago, so the folder is looked at afresh.
  if (touched === undefined) return true;

  const silence = Math.abs(Date.now() - touched);
  if (machine !== machineId()) return silence < SILENCE_ELSEWHERE_MS;
  if (!exists(Number(pid))) return false;
  const started = startOf(Number(pid));
  return start && started !== undefined ? started === start : silence < SILENCE_HERE_MS;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** When a process began, where the system tells. Empty for one that has ended and is still listed. */
function startOf(pid: number): string | undefined {
  const status = attempt(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = status?.slice(status.lastIndexOf(')') + 2).split(' ');
  return fields?.[0] === 'Z' ? '' : fields?.[19];
}

/** Equal for two runs that mean the same process by the same id. */
function machineId(): string {
  const namespace = attempt(() => fs.readlinkSync('/proc/self/ns/pid'));
  return fingerprint(`${hostname()} ${namespace}`).slice(0, 12);
}

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
