import { Failure } from '../../../lib/failure.js';
import { policyChange } from '../../mcp/policy-change.js';
import { withoutServer, withoutServerAcceptances } from '../../../policy/edit.js';
import { POLICY_FILE } from '../../../model/policy.js';
import { syncProject } from '../../sync/sync.js';
import { syncText } from '../../sync/text.js';
import { maskText } from '../../../files/secrets/mask.js';
import { writeChanges } from '../../../files/workspace/write.js';
import type { Command } from './command.js';
import { loadedProject } from './loaded-project.js';

export const mcpRemove: Command = {
  operands: 'NAME',
  description: `Takes a server, and each [[accept]] for it, out of ${POLICY_FILE}. If the project was in sync, it also takes the server out of each agent's files.`,
  options: {},
  examples: ['checkrein mcp remove everything'],

  run({ operands: [name, ...stray] }, terminal) {
    if (name === undefined || stray.length > 0) throw new Failure('Name one server to remove.');
    const project = loadedProject(terminal);
    const declaredIn = project.policy.servers.find((server) => server.name === name)?.origin.file;
    if (declaredIn !== POLICY_FILE) {
      terminal.warn(
        declaredIn === undefined
          ? `${POLICY_FILE} declares no server \`${maskText(name)}\`.`
          : `The server \`${name}\` is declared in ${declaredIn}. Remove it there.`,
      );
      return 1;
    }

    const { changes, edited } = policyChange(project, (text) =>
      withoutServerAcceptances(withoutServer(text, name), name),
    );
    writeChanges(terminal.directory, changes);
    terminal.print(`Removed the server \`${name}\` from ${POLICY_FILE}.`);
    if (edited.plan.changes.length === 0) return 0;

    // A sync would also make the changes that were already waiting, which nobody asked for here.
    if (project.plan.changes.length > 0) {
      terminal.print("Run `checkrein sync` to bring the agents' files up to date.");
      return 0;
    }
    const { result, saidBefore } = syncProject(terminal.directory, {});
    terminal.print(syncText(result, { saidBefore }));
    return result.status === 'synced' ? 0 : 1;
  },
};
