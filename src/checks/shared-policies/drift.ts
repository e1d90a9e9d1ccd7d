import type { Draft } from '../check.js';
import type { Policy } from '../../model/policy.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import type { Workspace } from '../../files/workspace/workspace.js';

const RESTORE = { repairCommand: 'checkrein update' };

/** The `file-drifted` findings for copies. `sync` refuses on any, or it would spread the edit. */
export function driftedCopies(workspace: Workspace, { shared }: Policy): Draft[] {
  return shared.flatMap((include): Draft[] => {
    const name = `the shared policy ${sharedName(include)}`;
    if (!include.pin) {
      const message = `checkrein.lock does not pin ${name} at \`${include.ref}\`, so its copy may be of any version.`;
      return [{ at: include.origin, message, repair: 'Run `checkrein update`.', ...RESTORE }];
    }

    return include.drifted.map((file) => {
      const missing = workspace.kind(file) === undefined;
      return {
        at: missing ? include.origin : { file },
        source: include.origin,
        message: missing
          ? `\`${file}\` is missing from the copy of ${name}.`
          : `This file is part of the copy of ${name}, and has been changed since it was fetched.`,
        repair:
          'Restore it with git, or run `checkrein update`. To change a shared policy, change it in its own repository.',
        ...RESTORE,
      };
    });
  });
}
