import { realpathSync } from 'node:fs';
import { readText } from '../../guard/disk.js';
import { logFile, logFolder, logNumbers, OUTCOMES, type LogEntry } from '../../guard/log.js';
import { isPayload } from '../../guard/payload.js';
import { attempt } from '../../lib/attempt.js';
import { resolvePath } from '../../lib/portable-path.js';

export interface LogFilter {
  /** The root of a project. Without it, all count. */
  project?: string;
  since?: Date;
}

/** Oldest first. A line that is damaged is passed over. */
export function readLog(env: NodeJS.ProcessEnv, { project, since }: LogFilter): LogEntry[] {
  const folder = logFolder(env);
  const root = project && resolvePath('/', attempt(() => realpathSync(project)) ?? project);
  return logNumbers(folder)
    .flatMap((number) => readText(logFile(folder, number))?.split('\n') ?? [])
    .map((line): unknown => attempt((): unknown => JSON.parse(line)))
    .filter(isEntry)
    .filter((entry) => !root || entry.project === root)
    .filter(({ time }) => !since || new Date(time) >= since)
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

function isEntry(value: unknown): value is LogEntry {
  if (!isPayload(value)) return false;
  const { time, project, harness, call, rule = '', outcome } = value;
  return (
    [time, project, harness, call, rule].every((text) => typeof text === 'string') &&
    !Number.isNaN(Date.parse(String(time))) &&
    OUTCOMES.some((known) => known === outcome)
  );
}

const MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };

/** A length of time such as `7d`, or a date. Undefined for any other text. */
export function momentOf(text: string): Date | undefined {
  const [, count, unit = ''] = /^(\d{1,5})([mhdw])$/.exec(text) ?? [];
  if (count) return new Date(Date.now() - Number(count) * (MINUTES[unit] ?? 0) * 60_000);
  const date = new Date(/^\d{4}-\d\d-\d\d(?:$|[T ])/.test(text) ? text : NaN);
  return Number.isNaN(date.getTime()) ? undefined : date;
}
