import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLogOff, logFolder } from '../../../guard/log.js';
import { RULES_FILE } from '../../../guard/rules-file.js';
import { momentOf, readLog } from '../../log/entries.js';
import { countsOf, renderLog, type LogSummary } from '../../log/summary.js';
import { usageError } from '../arguments.js';
import { TEXT_OR_JSON, type Command } from './command.js';

const LATEST = 20;

export const log: Command = {
  description:
    'Shows what the guard denied, asked about, masked or only observed on this machine: counts by rule, and the latest calls. In a project that has the guard it shows only that project. `CHECKREIN_LOG=off` in the environment of an agent stops the recording.',
  options: {
    since: { value: 'TIME', help: 'Only since then: 30m, 12h, 7d, 2w, or a date' },
    limit: { value: 'COUNT', help: `How many of the latest calls to show (default: ${LATEST})` },
    all: { help: 'Every project on this machine' },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein log', 'checkrein log --since 7d', 'checkrein log --all --format json'],

  run(invocation, terminal) {
    const [when, limit = String(LATEST)] = [invocation.value('since'), invocation.value('limit')];
    const since =
      when === undefined
        ? undefined
        : (momentOf(when) ??
          usageError(
            '`--since` takes a length of time such as 7d, or a date such as 2026-01-31.',
            'log',
          ));
    if (!/^[1-9]\d*$/.test(limit)) usageError('`--limit` takes a whole number above 0.', 'log');

    const project = invocation.has('all') ? undefined : guardedRoot(terminal.directory);
    const entries = readLog(terminal.env, { project, since });
    const summary: LogSummary = {
      version: 1,
      folder: logFolder(terminal.env),
      recording: !isLogOff(terminal.env),
      counts: countsOf(entries),
      calls: entries.slice(-Number(limit)).reverse(),
    };

    const where = project ? 'in this project' : 'on this machine';
    const scope = since ? `${where} since ${since.toISOString().slice(0, 16)}Z` : where;
    if (invocation.value('format') === 'json') terminal.printJson(summary);
    else terminal.print(renderLog(summary, scope));
    return 0;
  },
};

function guardedRoot(folder: string): string | undefined {
  if (existsSync(join(folder, RULES_FILE))) return folder;
  return dirname(folder) === folder ? undefined : guardedRoot(dirname(folder));
}
