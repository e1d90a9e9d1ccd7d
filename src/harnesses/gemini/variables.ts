import type { HookVariable } from '../common/hooks/runtime.js';

export const VARIABLES_FILE = '.gemini/.env';

/** As dotenv reads a line. Node's own `parseEnv` gives no line, and came only with Node 20.12. */
const ASSIGNMENT =
  /^\s*(?:export\s+)?(\w+)\s*(?:=|:\s)\s*(?:(["'`])((?:\\.|(?!\2)[^\\])*)|([^#]*))/;

/** What a `.env` file sets. Of two lines with one name, the later counts. */
export function variablesIn(file: string, text = ''): HookVariable[] {
  const variables = new Map<string, HookVariable>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [, name, , quoted, bare = ''] = ASSIGNMENT.exec(line) ?? [];
    const at = { file, position: { line: index + 1, column: 1 } };
    if (name !== undefined) variables.set(name, { name, value: quoted ?? bare.trim(), at });
  }
  return [...variables.values()];
}
