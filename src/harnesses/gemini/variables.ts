import { positionFinder } from '../../files/documents/positions.js';
import type { HookVariable } from '../common/hooks/runtime.js';

export const VARIABLES_FILE = '.gemini/.env';

/**
 * As dotenv reads an assignment, whose quoted value may span lines. Node's own `parseEnv` gives no
 * line, and came only with Node 20.12.
 */
const ASSIGNMENT =
  /^[^\S\n]*(?:export[^\S\n]+)?([\w.-]+)(?:\s*=|:\s)(?:\s*(["'`])((?:\\\2|(?!\2)[^])*)\2[^\S\n]*(?:#.*)?$|([^#\n]*))/gm;

/** What a `.env` file sets. Of two lines with one name, the later counts. */
export function variablesIn(file: string, written = ''): HookVariable[] {
  const text = written.replace(/\r\n?/g, '\n');
  const positionAt = positionFinder(text);
  const variables = new Map<string, HookVariable>();
  for (const { 1: name = '', 3: quoted, 4: bare = '', index } of text.matchAll(ASSIGNMENT)) {
    const at = { file, position: positionAt(index) };
    variables.set(name, { name, value: quoted ?? bare.trim(), at });
  }
  return [...variables.values()];
}
