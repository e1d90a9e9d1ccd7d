import { posix } from 'node:path';
import { isTable, pairsOf } from '../files/documents/value.js';
import { readFields, type Form } from './forms/fields.js';
import type { Contents, Server } from '../model/policy.js';
import {
  buildServer,
  nothingToReach,
  SERVER,
  transportOf,
  type ServerSyntax,
} from './tables/servers.js';
import { readNamed, refuse, within, type SourceSpot } from './forms/spot.js';
import { parseTemplate } from '../model/template.js';
import { CHECKREIN_FILE } from './tables/top-level.js';

const BUDDY_SERVER = { ...SERVER, tolerant: true } satisfies Form;

const BUDDY_SYNTAX: ServerSyntax = {
  text: (_, text) => parseTemplate(text),
  setting: ({ value }) => (typeof value === 'string' ? parseTemplate(value) : undefined),
};

/** A checkrein file may have this name too, and its rules must not be passed over. */
export function isBuddyFile({ file, value }: SourceSpot): boolean {
  const ours = ([key]: [string, unknown]): boolean =>
    key !== 'servers' && Object.hasOwn(CHECKREIN_FILE.fields, key);
  return posix.basename(file) === 'mcp.toml' && !pairsOf(value).some(ours);
}

/** buddy-agent-harness's `mcp.toml`. As there, an unknown or wrongly typed field is ignored. */
export function readBuddyFile(file: SourceSpot): Partial<Contents> {
  return { servers: readNamed(within(file, 'servers'), readBuddyServer) };
}

function readBuddyServer(name: string, spot: SourceSpot): Server | undefined {
  if (!isTable(spot.value)) return undefined;

  const values = readFields({ ...spot, problems: [] }, BUDDY_SERVER) ?? {};
  const target = transportOf(values) === 'stdio' ? values.command : values.url;
  if (target === undefined) return refuse(spot, nothingToReach(values));
  return buildServer(name, spot, values, BUDDY_SYNTAX);
}
