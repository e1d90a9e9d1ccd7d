import { unwrappings } from '../prediction/script.js';

/** Which word of a command is the file that it runs. */
export interface ScriptOperand {
  index: number;
  startedBy: 'itself' | 'a shell' | 'an interpreter';
  /** The shell or interpreter. */
  program?: string;
}

export const SCRIPT_NAME = /\.(?:sh|bash|zsh|[cm]?[jt]sx?|py|rb|pl|php|ps1)$/i;

export function isShellScript(file: string, text: string): boolean {
  return /\.(?:ba|z)?sh$/.test(file) || /^#!.*sh\b/.test(text);
}

const SHELL = /^(?:(?:ba|da|z|k)?sh|source|\.)$/;
const INTERPRETER =
  /^(?:node(?:js)?|python[\d.]*|py|ruby|perl|php|deno|bun|tsx|ts-node|pwsh|powershell)$/;
/** These run an interpreter or a script of the project, after a word such as `run`. */
const RUNNER = /^(?:uv|poetry|pipenv|npx|bunx)$/;

const TAKES_VALUE =
  /^(?:-[rXW]|-[eu]*o|--(?:require|import|loader|with|python|env-file|config|project|group|extra)|-ExecutionPolicy)$/i;
/** With these the code is no file's, or its path starts somewhere else. */
const NAMES_NO_FILE =
  /^(?:-[cemp]|-Command|--(?:eval|print|module|directory|cwd|prefix|package|filter)(?:=.*)?)$/i;

/** Nothing where the words leave any doubt. A bare name is a program on the `PATH`, and no file. */
export function scriptOperand(words: string[]): ScriptOperand | undefined {
  const command = unwrappings(words).at(-1) ?? [];
  return operandFrom(words, words.length - command.length);
}

function operandFrom(words: string[], start: number): ScriptOperand | undefined {
  const word = words[start] ?? '';
  const program = word.replace(/^.*[/\\]|\.exe$/gs, '');
  const isShell = SHELL.test(program);
  if (!isShell && !INTERPRETER.test(program) && !RUNNER.test(program)) {
    return /[/\\]/.test(word) ? { index: start, startedBy: 'itself' } : undefined;
  }

  for (let index = start + 1; index < words.length; index++) {
    const arg = words[index] ?? '';
    if (isShell ? /^-[a-z]*[cs]/.test(arg) : NAMES_NO_FILE.test(arg)) return undefined;
    if (isElsewhere(program, arg)) return undefined;
    if (TAKES_VALUE.test(arg)) index++;
    else if (SCRIPT_NAME.test(arg) && !arg.startsWith('-')) {
      return { index, program, startedBy: isShell ? 'a shell' : 'an interpreter' };
    } else if (isShell && /^[^-].*\//.test(arg)) return { index, program, startedBy: 'a shell' };
    else if (RUNNER.test(program) && INTERPRETER.test(arg)) return operandFrom(words, index);
    else if (!arg.startsWith('-') && arg !== 'run') return undefined;
  }
  return undefined;
}

/** An address, or a package whose name ends as a script's does. */
function isElsewhere(program: string, arg: string): boolean {
  const takesPackage = program === 'npx' || program === 'bunx';
  return /^[a-z]{2,}:/.test(arg) || (takesPackage && /^[@\w].*\.js$/.test(arg));
}
