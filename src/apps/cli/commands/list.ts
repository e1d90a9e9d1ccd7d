import { groupBy } from '../../../lib/collections/group-by.js';
import { managedItems } from '../../sync/managed.js';
import { renderTable } from '../../../lib/output/table.js';
import { TEXT_OR_JSON, type Command } from './command.js';
import { loadedProject } from './loaded-project.js';

export const list: Command = {
  description:
    'Lists every rule, server, hook and skill that checkrein manages, with its agent, source and status.',
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein list', 'checkrein list --format json'],

  run(invocation, terminal) {
    const project = loadedProject(terminal);
    const items = managedItems(project);

    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, items });
    } else if (items.length === 0) {
      const next =
        project.mode === 'audit' ? ' `checkrein init` writes a policy from what is here.' : '';
      terminal.print(`checkrein manages nothing in this project.${next}`);
    } else {
      const alike = groupBy(items, ({ kind, name, status }) => `${kind} ${status} ${name}`);
      const rows = [...alike.values()].map((same) => {
        const [{ kind, name, source = '', status }] = same;
        return [
          kind,
          name,
          same.flatMap(({ harness }) => harness ?? []).join(', '),
          source,
          status,
        ];
      });
      terminal.print(renderTable(['Kind', 'Name', 'Agents', 'Source', 'Status'], rows));
    }
    return 0;
  },
};
