import { listAccess } from '../../../checks/access/listing.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import { openProject } from '../../../plan/project/open.js';
import { accessEntry, riskTally } from '../../../reports/access.js';
import { TEXT_OR_JSON, type Command } from './command.js';

export const access: Command = {
  description:
    "Lists what the project's files let each agent do without asking, riskiest first. It needs no policy.",
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein access', 'checkrein access --format json'],

  run(invocation, terminal) {
    const rows = listAccess(openProject(diskWorkspace(terminal.directory)));
    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, access: rows });
    } else if (rows.length === 0) {
      terminal.print("The project's files let no agent do anything unasked.");
    } else {
      const entries = rows.map((row) =>
        accessEntry(row, row.value && !row.message.includes(row.value) ? [row.value] : []),
      );
      terminal.print([...entries, `Allowed without asking: ${riskTally(rows)} risk.`].join('\n\n'));
    }
    return 0;
  },
};
