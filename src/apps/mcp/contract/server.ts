import { finished } from 'node:stream/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { answer, type Session } from './calls.js';
import { contractServerName, type Binding } from '../../../model/contract.js';
import { toolsOf } from './tools.js';

/** Of the tools' interface. The release's number would change the vendored file every time. */
const VERSION = '1.0.0';

/**
 * Serves one contract on standard input and output, until the agent hangs up. This is the SDK's
 * low-level server: the other answers a malformed call itself, and the audit log would miss it.
 */
export async function serveContract(binding: Binding): Promise<void> {
  const session: Session = { ...binding, runs: 0, refusals: 0 };
  const server = new Server(
    { name: contractServerName(binding.terms.name), version: VERSION },
    { capabilities: { tools: {} } },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolsOf(binding.terms) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    answer(session, { tool: params.name, given: params.arguments ?? {}, cancel: signal }),
  );

  await server.connect(new StdioServerTransport());
  await Promise.race([finished(process.stdin), finished(process.stdout)]).catch(() => {
    // A broken pipe is a hang-up like any other.
  });
  // Closing cancels every call, which ends the commands that are still running.
  await server.close();
}
