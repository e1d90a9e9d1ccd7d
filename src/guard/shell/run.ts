import { baseName, locate, parentOf, resolvePath } from '../../lib/portable-path.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import { programName } from '../../model/programs/name.js';
import { outputOf } from '../programs/output.js';
import { stepsOf } from '../programs/registry.js';
import type { LaunchStep, ProgramContext, ProgramStep } from '../programs/step.js';
import { runBuiltin } from './builtins.js';
import { expandGlob } from './globs.js';
import {
  changeFolder,
  contentOf,
  nested,
  record,
  recordAccess,
  spend,
  subshell,
  type ShellState,
} from './scope.js';
import { fromPowerShell } from './windows.js';

/** Walks the text of a script, and gives what it would print. */
export type Interpreter = (script: string, scope: ShellState, stdin: string) => string;

interface Process {
  scope: ShellState;
  stdin: string;
  interpret: Interpreter;
}

const OTHER_LANGUAGE = /^#!(?!.*sh\b)/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;

/** Records a program, and whatever it goes on to run, read and write. Gives what it would print. */
export function runProgram(words: string[], process: Process, typed?: string): string {
  const { scope, stdin, interpret } = process;
  spend(scope, words.length);
  // An unknown first word may well be empty or a wrapper, as in `$SUDO rm …`.
  const start = words.findIndex((word) => word !== UNKNOWN);
  const [name, ...args] = start < 0 ? [] : words.slice(start);
  if (name === undefined) return UNKNOWN;
  record(scope, { kind: 'run', words: [name, ...args], typed });

  const alias = scope.aliases.get(name);
  if (alias !== undefined) {
    const inner = subshell(scope);
    inner.aliases.delete(name);
    inner.variables.set('@', args);
    return nested(inner, () => interpret(`${alias} "$@"`, inner, stdin));
  }

  const written = name.includes('/') ? contentOf(scope, name) : undefined;
  if (written !== undefined && !OTHER_LANGUAGE.test(written)) {
    return launch({ kind: 'script', text: written, parameters: [name, ...args] }, process);
  }

  const program = programName(name);
  if (runBuiltin(program, args, scope, stdin)) return '';
  const context = contextOf(process);
  const printed = stepsOf(program, args, context).map((step) => take(step, process));
  return outputOf(program, args, context) ?? (printed.join('') || UNKNOWN);
}

function contextOf({ scope, stdin }: Process): ProgramContext {
  const { root, files } = scope.trace.site;
  return {
    root,
    cwd: scope.cwd,
    stdin,
    spend: (work) => spend(scope, work),
    kind(path) {
      spend(scope, 1 + path.length / 64);
      return files.kind(locate(scope.cwd, path));
    },
    glob: (pattern) => expandGlob(pattern, scope),
    content: (path) => (path === '-' || path === '/dev/stdin' ? stdin : contentOf(scope, path)),
  };
}

function take(step: ProgramStep, process: Process): string {
  const { scope } = process;
  switch (step.kind) {
    case 'read':
    case 'edit':
      recordAccess(scope, step);
      return '';
    case 'link': {
      const link = resolvePath(scope.cwd, step.path);
      if (baseName(link)) scope.trace.links.set(link, resolvePath(parentOf(link), step.target));
      return '';
    }
    default:
      return launch(step, process);
  }
}

function launch(step: LaunchStep, process: Process): string {
  const scope = step.sameShell ? process.scope : subshell(process.scope);
  const stdin = step.stdin ?? process.stdin;
  if (step.remote) scope.remote = true;
  for (const folder of step.folders ?? []) changeFolder(scope, folder);

  if (step.kind === 'script') {
    if (step.parameters) {
      scope.variables.set('0', step.parameters.slice(0, 1));
      scope.variables.set('@', step.parameters.slice(1));
    }
    const script = step.dialect === 'powershell' ? fromPowerShell(step.text) : step.text;
    return nested(scope, () => process.interpret(script, scope, stdin));
  }

  // `env` and `sudo` take assignments before the command.
  const start = step.words.findIndex((word) => !ASSIGNMENT.test(word));
  if (start < 0) return UNKNOWN;
  for (const word of step.words.slice(0, start)) {
    const [, name = '', value = ''] = ASSIGNMENT.exec(word) ?? [];
    scope.variables.set(name, [value]);
  }
  return nested(scope, () => runProgram(step.words.slice(start), { ...process, scope, stdin }));
}
