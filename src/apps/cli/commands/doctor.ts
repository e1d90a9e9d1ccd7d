import { diagnose, type Diagnosis } from '../../doctor/diagnose.js';
import { Failure } from '../../../lib/failure.js';
import { agentNames, HARNESS } from '../../../harnesses/registry.js';
import { openMachine } from '../../mcp/inventory/machine.js';
import type { UnreadableFile } from '../../mcp/inventory/model.js';
import { paint } from '../../../lib/output/paint.js';
import { oneLine } from '../../../lib/output/safe-text.js';
import { TEXT_OR_JSON, type Command } from './command.js';
import { loadedProject } from './loaded-project.js';

export const doctor: Command = {
  description:
    'Says whether the rules are live on this machine, and what to do if not. It looks at the files, Node, folder and hook trust, and personal settings. An agent that is not installed need not trust the project.',
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein doctor', 'checkrein doctor --format json'],

  run(invocation, terminal) {
    const project = loadedProject(terminal);
    if (project.mode === 'audit') {
      throw new Failure(
        'This project has no policy. `checkrein init` writes one from what is here.',
      );
    }
    const unreadable: UnreadableFile[] = [];
    const onUnreadable = (file: UnreadableFile): void => void unreadable.push(file);
    const harnesses = diagnose(
      project,
      openMachine({ cwd: terminal.directory, env: terminal.env, onUnreadable }),
    );
    const failing = harnesses.filter(({ fails }) => fails);

    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, harnesses, unreadable });
    } else {
      for (const { file, reason } of unreadable) terminal.warn(oneLine(`${file}: ${reason}`));
      terminal.print([...harnesses.map(harnessText), summary(harnesses, failing)].join('\n\n'));
    }
    return failing.length > 0 ? 1 : 0;
  },
};

const STATUS = {
  live: paint('green', 'live'),
  'not-live': paint('red', 'not live'),
  unverified: paint('yellow', 'unverified'),
};

function harnessText({ harness, status, installed, guard, problems }: Diagnosis): string {
  const facts = [guard && 'with the guard', installed === false && 'not found on this machine'];
  const aside = facts.some(Boolean) ? ` (${facts.filter(Boolean).join('; ')})` : '';
  return [
    `${HARNESS[harness].name}: ${STATUS[status]}${aside}`,
    ...problems.flatMap(({ message, repair }) => [
      `  ${oneLine(message)}`,
      `    ${oneLine(repair)}`,
    ]),
  ].join('\n');
}

function summary(all: Diagnosis[], failing: Diagnosis[]): string {
  if (failing.length > 0) {
    return `The rules are not live in ${agentNames(
      failing.map(({ harness }) => harness),
      'or',
    )}.`;
  }
  return all.every(({ installed }) => installed === false)
    ? 'None of the listed agents was found on this machine.'
    : 'Nothing is known to be wrong for the agents on this machine.';
}
