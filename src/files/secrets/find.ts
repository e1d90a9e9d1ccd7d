import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Document, Position } from '../documents/model.js';
import { splitBom } from '../documents/parse.js';
import { positionFinder } from '../documents/positions.js';
import { isTable, type KeyPath, type Value } from '../documents/value.js';
import { unescaped } from './escapes.js';
import type { Genre } from './genre.js';
import { searchFor } from './occurrences.js';
import { scanSource, scanString } from './scan.js';
import type { Hit } from './span.js';
import { type Sighting, sightingsIn } from './walk.js';

/** Where a secret is. It has a `path` or a `position`, as a `Place` does, and never the value. */
export interface FoundSecret {
  /** For locating it only: when the secret is in a key, so is it in the path. */
  path?: KeyPath;
  position?: Position;
  /** To stand in a sentence: "the env value `API_KEY`", "a GitHub token in a hook command". */
  description: string;
  /** The MCP server that it is part of. */
  server?: string;
}

const SERVER_TABLE = /^(?:mcp|servers|mcpServers|mcp_servers|context_servers)$/;

/** The literal credentials in any agent config or policy source. */
export const findSecrets = rememberedFor((document: Document): FoundSecret[] => {
  const inValues = sightingsIn(document.value).map((sighting) => {
    const server = serverAt(sighting.path);
    return { path: sighting.path, description: describe(sighting), ...(server && { server }) };
  });
  return [...inValues, ...positioned(document.text, outsideValues(document))];
});

/** The same, for a script or a file that does not parse. */
export function findSecretsInText(text: string, genre: Genre = 'config'): FoundSecret[] {
  return positioned(text, scanSource(text, genre));
}

function describe({ path, what, named }: Sighting): string {
  const keys = path.filter((key) => typeof key === 'string');
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));

  if (has(/^args$/) || (has(SERVER_TABLE) && has(/^command$/))) return `${what} in the arguments`;
  if (named) return what;
  if (has(/^hooks$/)) return `${what} in a hook command`;
  if (has(/^allow(?:ed)?$/)) return `${what} in an allow rule`;
  if (has(/^(?:permissions?|rules?)$/)) return `${what} in a rule`;

  const field = keys.at(-1) ?? '';
  if (/url$/i.test(field) && what.endsWith('URL')) return what;
  return isShowable(field) && /^[\w.-]{1,60}$/.test(field) ? `${what} in \`${field}\`` : what;
}

function serverAt(path: KeyPath): string | undefined {
  const table = path.findLastIndex((key, depth) => depth < 2 && SERVER_TABLE.test(String(key)));
  const name = path[table + 1];
  return table >= 0 && typeof name === 'string' && isShowable(name) ? name : undefined;
}

function isShowable(key: string): boolean {
  return scanString(key).length === 0;
}

/** What the parser dropped is committed all the same: comments, lost duplicates, a body. */
function outsideValues(document: Document): Hit[] {
  const { format, value } = document;
  const text = document.text.slice(0, endOfDropped(document));
  const hits = scanSource(text, format === 'frontmatter' ? 'prose' : 'config');
  if (hits.length === 0) return [];

  const spellings = (hit: Hit): string[] => {
    const written = text.slice(hit.start, hit.end);
    return [written, unescaped(written).text];
  };
  const parsed = stringsIn(value).join('\n');
  const kept = searchFor(hits.flatMap(spellings))(parsed);
  const judged = new Set(kept.map(({ start, end }) => parsed.slice(start, end)));
  return hits.filter((hit) => !spellings(hit).some((spelling) => judged.has(spelling)));
}

/** In Starlark, a parenthesis that starts no call may be a tuple, whose items the value leaves out. */
const TUPLE_HINT = /\B\(/;

/** Past this offset, the value holds all that the text does. */
function endOfDropped(document: Document): number {
  const { format, text } = document;
  if (format === 'json') return document.quirks.length > 0 ? text.length : 0;
  const dropsOnlyComments =
    format === 'toml' ||
    (format === 'starlark' && document.quirks.length === 0 && !TUPLE_HINT.test(text));
  if (!dropsOnlyComments) return text.length;

  const lastComment = text.lastIndexOf('#');
  if (lastComment < 0) return 0;
  const lineEnd = text.indexOf('\n', lastComment);
  return lineEnd < 0 ? text.length : lineEnd;
}

function stringsIn(value: Value | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  if (isTable(value)) return Object.entries(value).flatMap(stringsIn);
  return [String(value)];
}

function positioned(text: string, hits: Hit[]): FoundSecret[] {
  const [bom, body] = splitBom(text);
  const positionAt = positionFinder(body);
  return hits.map(({ start, what }) => ({
    position: positionAt(start - bom.length),
    description: what,
  }));
}
