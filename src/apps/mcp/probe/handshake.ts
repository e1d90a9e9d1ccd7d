import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ListToolsResultSchema, type ListToolsResult } from '@modelcontextprotocol/sdk/types.js';
import { RELEASE } from '../../../lib/release.js';
import { LONGEST_TIMER_MS } from '../child/deadline.js';

export const CLIENT = { name: 'checkrein', version: RELEASE };

const MOST_PAGES = 10_000;

/** The server's pages of tools never end. */
export class EndlessList extends Error {}

/** Shakes hands, and gives the names of the tools on every page. The caller keeps the time. */
export async function listTools(transport: Transport): Promise<string[]> {
  const client = new Client(CLIENT);
  const options = { timeout: LONGEST_TIMER_MS };
  await client.connect(transport, options);
  if (!client.getServerCapabilities()?.tools) return [];

  // `client.listTools` would also compile each tool's output schema, which is not our business.
  return toolsOnEveryPage((params) =>
    client.request({ method: 'tools/list', params }, ListToolsResultSchema, options),
  );
}

export async function toolsOnEveryPage(
  pageAt: (params: { cursor?: string }) => Promise<ListToolsResult>,
): Promise<string[]> {
  const names = new Set<string>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await pageAt(cursor ? { cursor } : {});
    for (const tool of page.tools) names.add(tool.name);

    cursor = page.nextCursor;
    if (cursor && (cursors.has(cursor) || cursors.size >= MOST_PAGES)) throw new EndlessList();
    if (cursor) cursors.add(cursor);
  } while (cursor);
  return [...names];
}
