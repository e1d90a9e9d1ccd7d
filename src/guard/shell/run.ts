import { baseName, locate, parentOf, resolvePath } from '../../lib/portable-path.js';
import type { RunAction } from '../../model/meaning/actions.js';
import { isKnown, UNKNOWN } from '../../model/programs/arguments.js';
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
import { codeSources, dataSources, joined, originsOf } from './sources.js';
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
  const action = recordRun([name, ...args], process, typed);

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
  followOutput(action, steps, process);
  recordEmptied(action, steps, scope);
  const printed = steps.map((step) => take(step, process));
  return outputOf(program, args, context) ?? (printed.join('') || UNKNOWN);
}

function recordRun(words: string[], { scope, stdin }: Process, typed?: string): RunAction {
  spend(scope, scope.exported.size + scope.piped.length + scope.substituted.length);
  const variables = [...scope.exported].flatMap((name) => {
    const value = scope.variables.get(name);
    return value ? [`${name}=${value.join(' ')}`] : [];
  });
  const fedBy = dataSources(scope, []);
  const action: RunAction = {
    kind: 'run',
    words,
    typed,
    variables: variables.length > 0 ? variables : undefined,
    input: stdin === UNKNOWN ? undefined : stdin,
    fedBy: fedBy.length > 0 ? fedBy : undefined,
  };
  record(scope, action);
  scope.trace.outputs.push(words);
  return action;
}

/** Settles whose output reaches a program, now that its steps are known, and where its own goes. */
function followOutput(action: RunAction, steps: ProgramStep[], { scope, stdin }: Process): void {
  const { origins, outputs } = scope.trace;
  const pathsOf = (kind: ProgramStep['kind']): string[] =>
    steps.flatMap((step) => (step.kind === kind && 'path' in step ? [step.path] : []));
  const code = steps.find((step) => step.kind === 'code');
  const sources = code ? codeSources(code, scope, stdin) : dataSources(scope, pathsOf('read'));
  action.fedBy = sources.length > 0 ? sources : undefined;
  if (action.fedBy) record(scope, action);

  outputs.push(...sources);
  const written = joined(sources, [action.words]);
  for (const path of pathsOf('edit').filter(isKnown)) {
    const file = resolvePath(scope.cwd, path);
    origins.set(file, joined(origins.get(file) ?? [], written));
  }
}

/** To delete `folder/*` comes to deleting the folder, though the shell hands on only its names. */
function recordEmptied({ words }: RunAction, steps: ProgramStep[], scope: ShellState): void {
  if (!steps.some((step) => step.kind === 'edit' && step.deletes === 'whole')) return;
  for (const [at, word] of words.entries()) {
    const { folder, names = [] } = scope.trace.wholeFolders.get(word) ?? {};
    if (folder === undefined || !names.every((name, next) => words[at + next] === name)) continue;
    recordAccess(scope, { kind: 'edit', path: folder, reach: 'contents', deletes: 'whole' });
    // `cd build && rm -r ./*` is not what a rule on `rm -r .` is about.
    if (/^\.\/?$/.test(folder)) continue;
    record(scope, { kind: 'run', words: words.toSpliced(at, names.length, folder) });
  }
}

export function contextOf(scope: ShellState, stdin: string): ProgramContext {
  const { root, home, files } = scope.trace.site;
  return {
    root,
    home,
    cwd: scope.cwd,
    stdin,
    spend: (work) => spend(scope, work),
    kind(path) {
      spend(scope, 1 + path.length / 64);
      return files.kind(locate(scope.cwd, path));
    },
    glob: (pattern) => expandGlob(pattern, scope),
    list: (folder) => (scope.remote ? [] : files.list(locate(scope.cwd, folder))),
    isLink(path) {
      const entry = resolvePath(scope.cwd, path);
      return (
        files.realPath(entry) !== resolvePath(files.realPath(parentOf(entry)), baseName(entry))
      );
    },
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
