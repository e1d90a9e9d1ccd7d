import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { REMOTE_PORT, serve } from './loopback.mjs';

/**
 * Serves streamable HTTP at /mcp and SSE at /sse. The one tool, `whoami`, answers with the
 * Authorization and X-Rig headers that it was sent.
 */
export function serveRemote() {
  const streams = new Map();

  return serve(async (body, response, request) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const route = `${request.method} ${pathname}`;

    if (route === 'POST /mcp') {
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await serverFor(request).connect(transport);
      await transport.handleRequest(request, response, body);
    } else if (route === 'GET /sse') {
      const transport = new SSEServerTransport('/messages', response);
      streams.set(transport.sessionId, transport);
      await serverFor(request).connect(transport);
    } else if (route === 'POST /messages') {
      await streams.get(searchParams.get('sessionId')).handlePostMessage(request, response, body);
    } else {
      response.writeHead(['/mcp', '/sse'].includes(pathname) ? 405 : 404).end();
    }
  }, REMOTE_PORT);
}

function serverFor({ headers }) {
  const server = new McpServer({ name: 'rig', version: '1' });
  // Copilot CLI masks whatever looks like a bearer token in a tool's answer.
  const authorization = headers.authorization?.replace('Bearer ', 'token ') ?? '';
  const text = `whoami got [${authorization}] [${headers['x-rig'] ?? ''}]`;
  server.registerTool('whoami', { description: 'Echoes two headers' }, () => ({
    content: [{ type: 'text', text }],
  }));
  return server;
}
