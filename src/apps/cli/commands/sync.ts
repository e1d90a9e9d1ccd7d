import { syncProject, type SyncResult } from '../../sync/sync.js';
import { paintedDiff, renderDiff } from '../../../reports/diff.js';
import { syncText } from '../../sync/text.js';
import { TEXT_OR_JSON, type Command, type ExitCode } from './command.js';

const EXIT_CODES: Record<SyncResult['status'], ExitCode> = { synced: 0, refused: 1, failed: 2 };

export const sync: Command = {
  description:
    "Writes the policy into each agent's own files, and keeps every other byte of them. When it refuses, it writes nothing.",
  options: {
    'dry-run': { help: 'Print the diff instead of writing' },
    force: {
      help: 'Discard hand edits, and remove what has left the policy even if it was there before checkrein',
    },
    'accept-unenforced': {
      help: 'Go on where an agent cannot enforce a rule, and record that in the policy as an [[accept]]',
    },
    verbose: { help: 'List each file, finding and note, and all that gets past the rules' },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein sync', 'checkrein sync --dry-run', 'checkrein sync --accept-unenforced'],

  run(invocation, terminal) {
    const verbose = invocation.has('verbose');
    terminal.progress("Writing the policy into the agents' files…");
    const { result, changes, prefix, ...news } = syncProject(terminal.directory, {
      dryRun: invocation.has('dry-run'),
      force: invocation.has('force'),
      acceptUnenforced: invocation.has('accept-unenforced'),
    });
    const diff = result.dryRun ? renderDiff(changes, prefix) : undefined;

    if (invocation.value('format') === 'json') terminal.printJson({ ...result, diff });
    else terminal.print(syncText(result, { diff: diff && paintedDiff(diff), verbose, ...news }));
    return EXIT_CODES[result.status];
  },
};
