import { baseName, parentOf, resolvePath } from '../../lib/portable-path.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import { programName } from '../../model/programs/name.js';
import { outputOf } from '../programs/output.js';
import { stepsOf } from '../programs/registry.js';
import type { LaunchStep, ProgramStep } from '../programs/step.js';
import { runBuiltin } from './builtins.js';
import { contextOf } from './context.js';
import { followOutput, recordEmptied, recordRun } from './runs.js';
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
import { joined, originsOf } from './sources.js';
import { fromPowerShell } from './windows.js';

/** Walks the text of a script, and gives what it would print. */
export type Interpreter = (script: string, scope: ShellState, stdin: string) => string;

interface Process {
  scope: ShellState;
  stdin: string;
  interpret: Interpreter;
  /** The program is a file whose interpreter has been judged already. */
  isScript?: boolean;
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
  if (name === undefined) {
    // A substitution in the place of a command is run by this very shell.
    const fedBy = scope.substituted;
    if (fedBy.length > 0 && typed !== undefined)
      record(scope, { kind: 'run', words: ['eval', UNKNOWN], fedBy });
    return UNKNOWN;
  }
  const action = recordRun([name, ...args], scope, stdin, typed);

  const alias = scope.aliases.get(name);
  if (alias !== undefined) {
    const inner = subshell(scope);
    inner.aliases.delete(name);
    inner.variables.set('@', args);
    return nested(inner, () => interpret(`${alias} "$@"`, inner, stdin));
  }

  if (name.includes('/') && !process.isScript) {
    // To start a shell script by its path is to give it to a shell.
    const fedBy = name.endsWith('.sh') ? originsOf(scope, name) : [];
    if (fedBy.length > 0) record(scope, { kind: 'run', words: ['sh', name], fedBy });
    const written = contentOf(scope, name);
    if (written !== undefined && !OTHER_LANGUAGE.test(written)) {
      return launch({ kind: 'script', text: written, parameters: [name, ...args] }, process);
    }
  }

  const program = programName(name);
  if (runBuiltin(program, args, scope, stdin)) return '';
  const context = contextOf(scope, stdin);
  const steps = stepsOf(program, args, context);
  followOutput(action, steps, scope, stdin);
  recordEmptied(action, steps, scope);
  const printed = steps.map((step) => take(step, process));
  return outputOf(program, args, context) ?? (printed.join('') || UNKNOWN);
}

function take(step: ProgramStep, process: Process): string {
  const { scope } = process;
  switch (step.kind) {
    case 'read':
    case 'edit':
      recordAccess(scope, step);
      return '';
    case 'fetch':
      record(scope, step);
      return '';
    case 'code':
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
  if (step.stdin !== undefined && !step.sameShell) {
    // It has used up its own input, as `xargs` does to make arguments.
    scope.substituted = joined(scope.substituted, scope.piped);
    scope.piped = [];
  }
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
    scope.exported.add(name);
  }
  return nested(scope, () =>
    runProgram(step.words.slice(start), { ...process, scope, stdin, isScript: step.isScript }),
  );
}
