import { HARNESS } from '../../../harnesses/registry.js';
import { groupBy } from '../../../lib/collections/group-by.js';
import { Failure } from '../../../lib/failure.js';
import { counted } from '../../../lib/text/plural.js';
import { listedNames } from '../../../lib/text/wording.js';
import { managedExport, type ManagedExport } from '../../export/managed.js';
import { section } from '../../../reports/changes-text.js';
import { TEXT_OR_JSON, type Command } from './command.js';
import { harnessNamed } from './harness-option.js';
import { loadedProject } from './loaded-project.js';

export const exportCommand: Command = {
  description:
    "Prints the policy as an agent's managed settings, for device management to put on every machine. What they cannot hold is listed on standard error. It writes nothing.",
  options: {
    managed: { value: 'AGENT', help: 'The agent: claude, codex or gemini' },
    file: { value: 'NAME', help: 'Which file to print, where the agent needs two' },
    format: TEXT_OR_JSON,
  },
  examples: [
    'checkrein export --managed claude > managed-settings.json',
    'checkrein export --managed gemini --file settings.json',
  ],

  run(invocation, terminal) {
    const name = invocation.value('managed');
    if (name === undefined) throw new Failure('Name the agent, as in `--managed claude`.');
    const harness = harnessNamed(name);
    const { mode, policy } = loadedProject(terminal);
    if (mode === 'audit')
      throw new Failure('There is no policy to export. `checkrein init` writes one.');

    const result = managedExport(policy, harness);
    if (invocation.value('format') === 'json') {
      terminal.printJson(result);
      return 0;
    }
    const wanted = invocation.value('file');
    const file = result.files.find((one) => wanted === undefined || one.name === wanted);
    if (!file) {
      throw new Failure(
        `For this policy, \`--file\` takes ${listedNames(
          result.files.map((one) => one.name),
          'or',
        )}.`,
      );
    }
    terminal.emit(file.content);
    terminal.warn(remarks(result, file));
    return 0;
  },
};

function remarks(
  { harness, files, held, notHeld }: ManagedExport,
  file: ManagedExport['files'][number],
): string {
  const { linux, macos, windows } = file.folders;
  const others = files.filter((other) => other !== file);
  const byReason = [...groupBy(notHeld, ({ reason }) => reason)].map(
    ([reason, parts]) =>
      `${listedNames(
        parts.map(({ name }) => name),
        'and',
      )}: ${reason}`,
  );
  return [
    section(
      `${HARNESS[harness].name}'s managed settings hold ${counted(held.length, 'rule')} (documented, not tested).`,
      [
        `Install this as ${file.name} in ${linux} on Linux, ${macos} on macOS or ${windows} on Windows.`,
        ...others.map(({ name }) => `The rest is in a second file: add \`--file ${name}\`.`),
      ],
    ),
    section(
      'What gets past them, and what else they do:',
      [...new Set(held.map(({ caveat }) => caveat))].filter(Boolean),
    ),
    section('Left out:', byReason),
  ]
    .filter(Boolean)
    .join('\n\n');
}
