import { POLICY_FILE } from '../../../model/policy.js';
import { removeFrom, type Removal } from '../../sync/removal.js';
import { summarise } from '../../../checks/examination/report.js';
import { paintedDiff, renderDiff } from '../../../reports/diff.js';
import { renderFindings } from '../../../reports/findings-text.js';
import { changedFilesText } from '../../../reports/changes-text.js';
import { TEXT_OR_JSON, type Command, type ExitCode } from './command.js';

const EXIT_CODES: Record<Removal['status'], ExitCode> = { removed: 0, refused: 1, failed: 2 };

export const remove: Command = {
  description:
    'Takes away all that checkrein wrote, checkrein.lock included. What was there before stays, and so does checkrein.toml.',
  options: {
    'keep-rules': { help: "Leave the rules and servers in the agents' own files" },
    'dry-run': { help: 'Print the diff instead of writing' },
    force: { help: 'Also remove what was edited by hand after checkrein wrote it' },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein remove', 'checkrein remove --keep-rules'],

  run(invocation, terminal) {
    const dryRun = invocation.has('dry-run');
    const removal = removeFrom(terminal.directory, {
      dryRun,
      keepRules: invocation.has('keep-rules'),
      force: invocation.has('force'),
    });
    const { status, findings, prefix } = removal;

    const changes = summarise(removal.changes, prefix);
    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, status, dryRun, changes, findings });
    } else if (status !== 'removed') {
      terminal.print(`${renderFindings(findings, { colour: true })}\n\nNothing was removed.`);
    } else if (changes.length === 0) {
      terminal.print(
        'There is no checkrein.lock here, so checkrein has written nothing to remove.',
      );
    } else if (dryRun) {
      terminal.print(paintedDiff(renderDiff(removal.changes, prefix)));
    } else {
      terminal.print(
        `${changedFilesText(changes)}\n\nTo finish, delete ${POLICY_FILE} and the workflow that runs checkrein.`,
      );
    }
    return EXIT_CODES[status];
  },
};
