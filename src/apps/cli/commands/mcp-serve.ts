import { Failure } from '../../../lib/failure.js';
import { serveContract } from '../../mcp/contract/server.js';
import { POLICY_FILE } from '../../../model/policy.js';
import { listed } from '../../../lib/text/plural.js';
import type { Command, ExitCode } from './command.js';
import { loadedProject } from './loaded-project.js';

export const mcpServe: Command = {
  description:
    "Serves one of the policy's [contracts] over MCP on standard input and output, so that an agent can run its commands with secrets that it never sees.",
  options: { contract: { value: 'NAME', help: 'The contract to serve' } },
  examples: ['checkrein mcp serve --contract migrate'],

  async run(invocation, terminal): Promise<ExitCode> {
    const { contracts } = loadedProject(terminal).policy;
    const terms = contracts.find(({ name }) => name === invocation.value('contract'));
    if (!terms) {
      const names = listed(contracts.map(({ name }) => name));
      throw new Failure(
        contracts.length > 0
          ? `Name a contract with \`--contract NAME\`. The policy has ${names}.`
          : `This project has no contract. Add a \`[contracts.NAME]\` to ${POLICY_FILE}.`,
      );
    }
    await serveContract({ terms, directory: terminal.directory, env: terminal.env });
    return 0;
  },
};
