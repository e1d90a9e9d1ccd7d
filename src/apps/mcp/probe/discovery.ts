import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { CLIENT, toolsOnEveryPage } from './handshake.js';

/** From this revision on there is no handshake, and each request says who sends it. */
export const STATELESS_REVISION = '2026-07-28';

const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': STATELESS_REVISION,
  'io.modelcontextprotocol/clientInfo': CLIENT,
  'io.modelcontextprotocol/clientCapabilities': {},
};

type Ask = (method: string, params?: object) => Promise<Record<string, unknown>>;

/** As `listTools`, for a server that speaks only that revision, which the SDK's client does not. */
export async function discoverTools(transport: Transport): Promise<string[]> {
  const ask = asker(transport);
  transport.setProtocolVersion?.(STATELESS_REVISION);
  await transport.start();

  const { capabilities, supportedVersions } = await ask('server/discover');
  if (!Array.isArray(supportedVersions)) throw new Error('This is no answer to server/discover.');
  if (!(capabilities as { tools?: unknown } | undefined)?.tools) return [];
  return toolsOnEveryPage(async (params) =>
    ListToolsResultSchema.parse(await ask('tools/list', params)),
  );
}

/** One request at a time. */
function asker(transport: Transport): Ask {
  let lastId = 0;
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      transport.onclose = () =>
        reject(new McpError(ErrorCode.ConnectionClosed, 'Connection closed'));
      transport.onmessage = (message: JSONRPCMessage) => {
        if (!('id' in message) || message.id !== id) return;
        if ('result' in message) resolve(message.result);
        if ('error' in message) reject(new McpError(message.error.code, message.error.message));
      };
      transport
        .send({ jsonrpc: '2.0', id, method, params: { ...params, _meta: ENVELOPE } })
        .catch(reject);
    });
}
