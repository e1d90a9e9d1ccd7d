import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ListToolsResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { RELEASE } from '../../../lib/release.js';
import { LONGEST_TIMER_MS } from '../child/deadline.js';

const MOST_PAGES = 10_000;

/** The server's pages of tools never end. */
export class EndlessList extends Error {}

/** Shakes hands, and gives the names of the tools on every page. The caller keeps the time. */
export async function listTools(transport: Transport): Promise<string[]> {
  const client = new Client({ name: 'checkrein', version: RELEASE });
  const options = { timeout: LONGEST_TIMER_MS };
  await client.connect(transport, options);
  if (!client.getServerCapabilities()?.tools) return [];

  const names = new Set<string>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  do {
    // `client.listTools` would also compile each tool's output schema, which is not our business.
    const request = { method: 'tools/list', params: cursor ? { cursor } : {} };
    const page = await client.request(request, ListToolsResultSchema, options);
    for (const tool of page.tools) names.add(tool.name);

    cursor = page.nextCursor;
    if (cursor && (cursors.has(cursor) || cursors.size >= MOST_PAGES)) throw new EndlessList();
    if (cursor) cursors.add(cursor);
  } while (cursor);
  return [...names];
}
