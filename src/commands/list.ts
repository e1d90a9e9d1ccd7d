import { groupBy } from '../group-by.js';
import { managedItems } from '../project/managed.js';
import { jsonForLog } from '../reports/safe-text.js';
import { renderTable } from '../reports/table.js';
import { TEXT_OR_JSON, type Command } from './command.js';
import { loadedProject } from './loaded-project.js';

export const list: Command = {
  description:
    'Lists every rule, server, hook and skill that checkrein manages, with its harness, source and status.',
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein list', 'checkrein list --format json'],

  run(invocation, terminal) {
    const project = loadedProject(terminal);
    const items = managedItems(project);

    if (invocation.value('format') === 'json') {
      terminal.emit(`${jsonForLog({ version: 1, items })}\n`);
    } else if (items.length === 0) {
      const next =
        project.mode === 'audit' ? ' `checkrein init` writes a policy from what is here.' : '';
      terminal.print(`checkrein manages nothing in this project.${next}`);
    } else {
      const alike = groupBy(items, ({ kind, name, status }) => `${kind} ${status} ${name}`);
      const rows = [...alike.values()].flatMap((same) =>
        same.slice(0, 1).map(({ kind, name, source = '', status }) => {
          const harnesses = same.flatMap(({ harness }) => harness ?? []).join(', ');
          return [kind, name, harnesses, source, status];
        }),
      );
      terminal.print(renderTable(['Kind', 'Name', 'Harnesses', 'Source', 'Status'], rows));
    }
    return 0;
  },
};
