import { PROJECT_VARIABLE } from '../../../harnesses/common/scripts/words.js';

/** A variable that a hook counts on, and never gets. */
export interface UnsetVariable {
  name: string;
  /** What the hook takes it to hold. */
  holds: 'the call' | 'a folder';
}

/** Names that guides give to the parts of a call. Every harness passes the call on standard input. */
const OF_THE_CALL =
  /^(?:(?:CLAUDE|CODEX|GEMINI|COPILOT|CURSOR|DEVIN)_(?:TOOL(?:_[A-Za-z_]+)?|FILE(?:_PATHS?|S)?|(?:BASH_)?COMMAND|(?:USER_)?PROMPT|HOOK_INPUT)|TOOL_(?:INPUT\w*|NAME|ARGS|OUTPUT|RESULT))$/;
const OF_A_FOLDER = /^(?:[A-Z]+_PLUGIN_ROOT|workspace(?:Folder|Root))$/;

const IN_SHELL = /(?<!\\)\$(?:\{(\w+)(:?[-=+][^}]?)?|(\w+))/g;
const IN_PROGRAM = /(?:process\.env[.[]|environ(?:\.get\(|\[)|getenv\(|ENV\[)["']?(\w+)/g;
const READS_INPUT = /\bstdin\b|\$\(\s*(?:cat\s*(?:\)|-|2>)|jq\b)|\bread +-|readFileSync\(0/i;

/** The first such variable in a command line. `isSet` knows the harness and the project's settings. */
export function unsetInCommand(
  command: string,
  isSet: (name: string) => boolean,
): UnsetVariable | undefined {
  for (const [, braced, fallback, bare] of command.matchAll(IN_SHELL)) {
    const name = braced ?? bare ?? '';
    const isFolder = PROJECT_VARIABLE.test(name) || OF_A_FOLDER.test(name);
    if (!isFolder && !OF_THE_CALL.test(name)) continue;
    if (isSet(name) || assigns(command, name)) continue;
    if (fallback !== undefined && !/[-=]["']?$/.test(fallback)) continue;
    if (isFolder && (fallback !== undefined || tests(command, name))) continue;
    return { name, holds: isFolder ? 'a folder' : 'the call' };
  }
  return undefined;
}

/** The same in a script. One that reads its input may well try a variable first. */
export function unsetInScript(
  text: string,
  isShell: boolean,
  isSet: (name: string) => boolean,
): UnsetVariable | undefined {
  const code = text.replace(/^[ \t]*(?:#|\/\/).*$/gm, '');
  const readsInput = READS_INPUT.test(code);
  const isKnown = (name: string): boolean => isSet(name) || (readsInput && OF_THE_CALL.test(name));
  if (isShell) return unsetInCommand(code, isKnown);

  const name = [...code.matchAll(IN_PROGRAM)]
    .map(([, one = '']) => one)
    .find((one) => OF_THE_CALL.test(one) && !isKnown(one));
  return name === undefined ? undefined : { name, holds: 'the call' };
}

function assigns(code: string, name: string): boolean {
  return new RegExp(`(?<![\\w$])${name}(?::?=)|\\b(?:read|for) [^\\n;]{0,80}\\b${name}\\b`).test(
    code,
  );
}

/** A hook that several agents run may ask which of them it is in. */
function tests(code: string, name: string): boolean {
  return new RegExp(`-[nzd] +"?\\$\\{?${name}\\}?"?[ ;]|\\$\\{${name}:?-`).test(code);
}
