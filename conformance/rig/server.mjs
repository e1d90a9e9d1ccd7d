// A stdio MCP server that offers the tools named on its command line. Every project gets a copy.
// A tool answers with its name and with RIG_VALUE, which shows what the agent passed on.
import { createInterface } from 'node:readline';

const tools = process.argv
  .slice(2)
  .map((name) => ({ name, description: name, inputSchema: { type: 'object' } }));

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'rig', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': ({ name }) => ({
    content: [{ type: 'text', text: `${name} got [${process.env.RIG_VALUE ?? ''}]` }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;

  const result = METHODS[method]?.(params);
  const reply = result ? { result } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
