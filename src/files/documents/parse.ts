import { wordingOf } from './causes.js';
import { readFrontmatter } from './frontmatter/read.js';
import { readJson } from './json/read.js';
import { readLines } from './lines/read.js';
import type { Format, Parsed, Position, Quirk } from './model.js';
import { offsetFinder, positionFinder } from './positions.js';
import { readStarlark } from './starlark/read.js';
import { Malformed, type RawQuirk, type Reading } from './syntax.js';
import { readToml } from './toml/read.js';

const BOM = '\uFEFF';

const READERS: Record<Format, (text: string) => Reading> = {
  json: readJson,
  toml: readToml,
  starlark: readStarlark,
  frontmatter: readFrontmatter,
  lines: readLines,
};

/** Reads any text: what is not well formed comes back as a fault. */
export function parseDocument(format: Format, text: string): Parsed {
  const [bom, body] = splitBom(text);
  const positionAt = positionFinder(body);

  let reading: Reading;
  try {
    reading = READERS[format](body);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return { fault: { position: positionAt(error.offset), ...wordingOf(error, body) } };
  }

  const offsetOf = offsetFinder(() => reading.members());
  const marks: RawQuirk[] = bom ? [{ kind: 'bom', offset: 0 }] : [];
  let quirks: Quirk[] | undefined;
  return {
    document: {
      format,
      text,
      value: reading.value,
      get quirks() {
        return (quirks ??= listQuirks([...marks, ...reading.quirks()], positionAt));
      },
      locate: (path) => positionAt(offsetOf(path)),
    },
  };
}

/** The byte order mark, if any, and the rest. Editors count no column for the mark. */
export function splitBom(text: string): [bom: string, body: string] {
  return text.startsWith(BOM) ? [BOM, text.slice(1)] : ['', text];
}

function listQuirks(found: RawQuirk[], positionAt: (offset: number) => Position): Quirk[] {
  const seen = new Set<string>();
  return found
    .sort((a, b) => a.offset - b.offset)
    .filter(({ kind }) => kind === 'duplicate-key' || (!seen.has(kind) && seen.add(kind)))
    .map(({ offset, ...quirk }) => ({ ...quirk, position: positionAt(offset) }));
}
