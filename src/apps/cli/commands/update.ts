import { Failure } from '../../../lib/failure.js';
import { POLICY_FILE } from '../../../model/policy.js';
import { paintedDiff, renderDiff } from '../../../reports/diff.js';
import { updateText } from '../../update/text.js';
import { withOrigins } from '../../../checks/shared-policies/origins.js';
import { planUpdate } from '../../update/update.js';
import { updateResult, type UpdateResult } from '../../update/result.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import { writeChanges } from '../../../files/workspace/write.js';
import { TEXT_OR_JSON, type Command, type ExitCode } from './command.js';

const EXIT_CODES: Record<UpdateResult['status'], ExitCode> = { clean: 0, findings: 1, failed: 2 };

export const update: Command = {
  description:
    'Fetches each shared policy with your own git, copies it under .checkrein/shared/ and pins its commit in checkrein.lock. Run `checkrein sync` afterwards.',
  options: {
    'dry-run': { help: 'Say what has changed in the shared policies, and write nothing' },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein update', 'checkrein update --dry-run'],

  run(invocation, terminal) {
    const { directory, env } = terminal;
    const workspace = diskWorkspace(directory);
    if (workspace.kind(POLICY_FILE) === undefined) {
      throw new Failure(`There is no ${POLICY_FILE} here, so no shared policy is included.`);
    }

    const dryRun = invocation.has('dry-run');
    terminal.progress('Fetching the shared policies…');
    const planned = withOrigins({ env }, (origins) => planUpdate(workspace, origins));
    const result = updateResult(planned, dryRun);
    if (!dryRun) writeChanges(directory, planned.changes);

    const diff = dryRun ? renderDiff(planned.changes, workspace.prefix) : undefined;
    if (invocation.value('format') === 'json') terminal.printJson({ ...result, diff });
    else terminal.print(updateText(result, diff && paintedDiff(diff)));
    return EXIT_CODES[result.status];
  },
};
