import { stripVTControlCharacters } from 'node:util';
import { McpError } from '@modelcontextprotocol/sdk/types.js';
import type { Connection, Transport } from '../../../model/policy.js';
import { clipped, oneLine } from '../../../lib/output/safe-text.js';
import { maskText } from '../../../files/secrets/mask.js';
import { listedNames } from '../../../lib/text/wording.js';
import { within } from '../child/deadline.js';
import { describeEnding, startProcessTree } from '../child/process-tree.js';
import { redact } from '../child/redactor.js';
import { secretPatterns } from '../../../files/secrets/spellings.js';
import { discoverTools, STATELESS_REVISION } from './discovery.js';
import { EndlessList, listTools } from './handshake.js';
import { httpLink } from './http-link.js';
import type { Diagnosis, Link } from './link.js';
import type { Probe, ProbeOptions } from './model.js';
import { processLink } from './process-link.js';
import { missingVariables, resolveConnection, type Resolved } from './resolve.js';

const LINES_SHOWN = 12;
const LONGEST_LINE = 200;

/** How a server turns the handshake down: no such revision, no such method, a bad request, or HTTP's. */
const REFUSALS: unknown[] = [-32022, -32601, -32600, -32602, 400, 404];

type Listing = typeof listTools;

interface Refused {
  /** The server is there, and may speak another revision. */
  isRefusal?: boolean;
}

type Result = Omit<Probe, 'milliseconds'> & Refused;

/** Reaches one server as an agent would, and leaves nothing of it running. It never throws. */
export async function probe(connection: Connection, options: ProbeOptions): Promise<Probe> {
  const missing = missingVariables(connection, options.env);
  if (missing.length > 0) return lacking(missing);

  // Most servers still want the handshake, and some of those end on any other first request.
  const { isRefusal, ...first } = await probeBy(listTools, connection, options);
  const timeoutSeconds = options.timeoutSeconds - first.milliseconds / 1000;
  if (!isRefusal || connection.transport === 'sse' || timeoutSeconds <= 0) return first;

  const { isRefusal: _, ...second } = await probeBy(discoverTools, connection, {
    ...options,
    timeoutSeconds,
  });
  if (second.status !== 'ok') return first;
  const revision = `speaks only MCP ${STATELESS_REVISION}, which an older agent cannot use`;
  return { ...second, detail: [revision, second.detail].filter(Boolean).join(', and ') };
}

async function probeBy(
  listing: Listing,
  connection: Connection,
  options: ProbeOptions,
): Promise<Probe & Refused> {
  const resolved = resolveConnection(connection, options.env);
  const secrets = secretPatterns(resolved.secrets);
  const start = performance.now();
  const link = openLink(connection.transport, resolved, options.directory, secrets);
  if ('status' in link) return { ...link, milliseconds: 0 };

  const result = await converse(listing, link, options.timeoutSeconds, secrets);
  const milliseconds = Math.round(performance.now() - start);
  await link.close();

  const detail = [result.detail, link.remark?.()].filter(Boolean).join(', and ');
  const output = result.status === 'ok' ? [] : lastLines(link.output?.() ?? '', secrets);
  return {
    ...result,
    milliseconds,
    ...(detail && { detail }),
    ...(output.length > 0 && { output }),
  };
}

/** A server that was not started, for want of these variables. */
export function lacking(missing: string[]): Probe {
  const names = listedNames(missing, 'and');
  const detail = `was not started: ${names} ${missing.length > 1 ? 'are' : 'is'} not set`;
  return { status: 'missing-variable', milliseconds: 0, detail, missing };
}

function openLink(
  transport: Transport,
  resolved: Resolved,
  directory: string,
  secrets: RegExp[],
): Link | Diagnosis {
  if (transport === 'stdio') {
    const tree = startProcessTree({ ...resolved, directory });
    return 'kind' in tree ? failed(describeEnding(tree)) : processLink(tree, secrets);
  }

  const url = URL.canParse(resolved.url) ? new URL(resolved.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    return failed('has a `url` that is not a web address');
  if (url.username || url.password) return failed('has a login in its `url`, and not in a header');
  try {
    return httpLink({ transport, url, headers: new Headers([...resolved.headers]) });
  } catch {
    return failed('has a header that HTTP cannot carry, such as one with a line break');
  }
}

async function converse(
  listing: Listing,
  link: Link,
  seconds: number,
  secrets: RegExp[],
): Promise<Result> {
  try {
    const tools = await within(seconds, listing(link.transport));
    if (tools) return { status: 'ok', tools };
    return { status: 'timeout', detail: `did not answer within ${seconds} s` };
  } catch (error) {
    const isRefusal = REFUSALS.includes((error as { code?: unknown }).code);
    return { ...(link.diagnosis() ?? failed(describeError(error, secrets))), isRefusal };
  }
}

/** A parser's error quotes a few characters of the answer, too few to recognise a secret by. */
function describeError(error: unknown, secrets: RegExp[]): string {
  if (error instanceof EndlessList) return 'sent a list of tools that never ends';
  if (!(error instanceof McpError)) return 'gave an answer that is not valid MCP';
  return `answered with ${shortLine(harmless(error.message, secrets))}`;
}

function failed(detail: string): Diagnosis {
  return { status: 'failed', detail };
}

/** Colours can break up a secret. Masking catches those that the server did not get from us. */
function harmless(text: string, secrets: RegExp[]): string {
  return maskText(redact(stripVTControlCharacters(text), secrets));
}

function lastLines(output: string, secrets: RegExp[]): string[] {
  // The line after a cut may start inside a credential, which masking would then not recognise.
  const afterCut = output.split(/\[\d+ characters truncated\]\n.*/).at(-1) ?? '';
  return harmless(afterCut, secrets)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '' && !/^\s+at /.test(line))
    .slice(-LINES_SHOWN)
    .map(shortLine);
}

function shortLine(text: string): string {
  return clipped(oneLine(text), LONGEST_LINE);
}
