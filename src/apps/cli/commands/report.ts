import { Failure } from '../../../lib/failure.js';
import { readExpected, readStandings } from './report-inputs.js';
import { fleetOf } from '../../../reports/fleet/merge.js';
import { fleetMarkdown, fleetText } from '../../../reports/fleet/render.js';
import type { Command } from './command.js';

export const report: Command = {
  operands: 'FILE...',
  description:
    'Merges the JSON reports of many repositories into one table. A folder stands for every .json file below it.',
  options: {
    expect: {
      value: 'LIST',
      help: 'Repositories that must have a policy and a report: a file, or names with commas',
    },
    format: {
      value: 'FORMAT',
      choices: ['text', 'markdown', 'json'],
      help: 'How to print the table',
    },
  },
  examples: [
    'checkrein report reports/*.json',
    'checkrein report reports --expect repositories.txt --format markdown',
  ],

  run(invocation, terminal) {
    const list = invocation.value('expect');
    const expected = list === undefined ? undefined : readExpected(terminal.directory, list);

    // When every scan failed there is no file at all, and the table is then needed most.
    const standings = readStandings(terminal.directory, invocation.operands, list !== undefined);
    if (standings.length === 0 && expected === undefined) {
      throw new Failure('There is no report to merge. `checkrein check --format json` writes one.');
    }

    const fleet = fleetOf(standings, expected);
    const format = invocation.value('format');
    if (format === 'json') terminal.printJson(fleet);
    else terminal.print(format === 'markdown' ? fleetMarkdown(fleet) : fleetText(fleet));
    return fleet.status === 'clean' ? 0 : 1;
  },
};
