// What the guard did on this machine, one JSON line an event, in numbered files. A hook only ever
// appends a line, and a full file is never renamed, so hooks that write at once lose nothing.
import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { attempt } from '../lib/attempt.js';
import { portablePath, resolvePath, segmentsBelow } from '../lib/portable-path.js';

export const OUTCOMES = ['denied', 'asked', 'masked', 'observed', 'unjudged'] as const;

export interface LogEntry {
  /** In ISO 8601, and UTC. */
  time: string;
  /** Its root, as `portablePath` spells it. */
  project: string;
  harness: string;
  /** `unjudged`: a tool that the guard does not know was let through, though it runs or opens something. */
  outcome: (typeof OUTCOMES)[number];
  /** Absent for a call that the guard could not judge. */
  rule?: string;
  /** The part of the call that counted, or the names of what was hidden. Never a whole command. */
  call: string;
  /** The guard did not know the payload or the tool. */
  unknown?: true;
}

export type LogEvent = Omit<LogEntry, 'time' | 'project' | 'harness'>;

type Variables = Record<string, string | undefined>;

/** Two files are kept, so the log stays at about twice this. */
const FILE_SIZE = 512 * 1024;
const MAX_TEXT = 300;

export function isLogOff({ CHECKREIN_LOG = '' }: Variables): boolean {
  return /^(?:off|0|false|no)$/i.test(CHECKREIN_LOG);
}

export function logFolder(env: Variables): string {
  const base = [env.XDG_STATE_HOME, env.LOCALAPPDATA].find((path = '') =>
    portablePath(path).startsWith('/'),
  );
  return `${base ?? `${env.HOME || homedir()}/.local/state`}/checkrein`;
}

/** The numbers of the log's files, oldest first. */
export function logNumbers(folder: string): number[] {
  return (attempt(() => readdirSync(folder)) ?? [])
    .flatMap((name) => /^log-(\d{1,9})\.jsonl$/.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b);
}

export function logFile(folder: string, number: number): string {
  return `${folder}/log-${number}.jsonl`;
}

/** It never throws: a log that cannot be written changes no verdict. */
export function appendToLog(root: string, harness: string, events: LogEvent[]): void {
  if (events.length === 0 || isLogOff(process.env)) return;
  attempt(() => {
    const [folder, project] = [logFolder(process.env), resolvePath('/', root)];
    // As when the home folder is itself the repository.
    if (segmentsBelow(project, resolvePath('/', folder))) return;

    const time = new Date().toISOString();
    const lines = events.map((event) => {
      const [rule, call] = [event.rule?.slice(0, MAX_TEXT), event.call.slice(0, MAX_TEXT)];
      return `${JSON.stringify({ time, project, harness, ...event, rule, call })}\n`;
    });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;
    const flags = O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK;
    const file = openSync(currentFile(folder), flags, 0o600);
    attempt(() => writeSync(file, lines.join('')));
    closeSync(file);
  });
}

function currentFile(folder: string): string {
  const numbers = logNumbers(folder);
  const last = numbers.at(-1) ?? 1;
  const size = statSync(logFile(folder, last), { throwIfNoEntry: false })?.size ?? 0;
  if (size < FILE_SIZE) return logFile(folder, last);
  for (const older of numbers.slice(0, -1)) rmSync(logFile(folder, older), { force: true });
  return logFile(folder, last + 1);
}
