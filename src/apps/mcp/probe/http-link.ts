import { setTimeout as sleep } from 'node:timers/promises';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { STATELESS_REVISION } from './discovery.js';
import type { Diagnosis, Link } from './link.js';

const FAREWELL_MS = 1000;

export interface Endpoint {
  transport: 'http' | 'sse';
  url: URL;
  headers: Headers;
}

/** A remote server. A failure is told by its status or error code: a body can echo a credential. */
export function httpLink({ transport: kind, url, headers }: Endpoint): Link {
  let diagnosis: Diagnosis | undefined;

  const watchedFetch: FetchLike = async (address, init) => {
    // Streamable HTTP also tries to open a stream with GET, which a server is free to refuse.
    const essential = kind === 'sse' || init?.method === 'POST';
    try {
      const response = await fetch(address, withMethodHeader(init));
      if (essential) diagnosis = diagnoseResponse(response, headers);
      return response;
    } catch (error) {
      if (essential) diagnosis = diagnoseNetworkError(error);
      throw error;
    }
  };

  const options = { fetch: watchedFetch, requestInit: { headers } };
  const transport =
    kind === 'sse'
      ? new SSEClientTransport(url, options)
      : new StreamableHTTPClientTransport(url, options);

  const close = async (): Promise<void> => {
    if (transport instanceof StreamableHTTPClientTransport) {
      const farewell = transport.terminateSession().catch(() => {});
      await Promise.race([farewell, sleep(FAREWELL_MS, undefined, { ref: false })]);
    }
    await transport.close();
  };

  return { transport, close, diagnosis: () => diagnosis };
}

/** The stateless revision wants the method of the body in a header too. */
function withMethodHeader(init: RequestInit | undefined): RequestInit | undefined {
  const headers = new Headers(init?.headers);
  const isStateless = headers.get('mcp-protocol-version') === STATELESS_REVISION;
  if (!isStateless || typeof init?.body !== 'string') return init;
  const { method } = JSON.parse(init.body) as { method?: string };
  if (method) headers.set('mcp-method', method);
  return { ...init, headers };
}

function diagnoseResponse(response: Response, sent: Headers): Diagnosis | undefined {
  const { ok, status, headers } = response;
  if (ok) return undefined;

  if (status === 401 || (status === 403 && headers.has('www-authenticate'))) {
    const detail = sent.has('authorization')
      ? `wants a login: it refused the Authorization header (HTTP ${status})`
      : `wants a login (HTTP ${status})`;
    return { status: 'needs-login', detail };
  }
  return { status: 'failed', detail: `answered HTTP ${status}` };
}

function diagnoseNetworkError(error: unknown): Diagnosis {
  const { cause } = error as { cause?: NodeJS.ErrnoException };
  return { status: 'failed', detail: `could not be reached (${cause?.code ?? 'network error'})` };
}
