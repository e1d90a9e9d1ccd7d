// What is recorded of a program besides its words: its variables, its input and its sources.
import { resolvePath } from '../../lib/portable-path.js';
import type { RunAction } from '../../model/meaning/actions.js';
import { isKnown, UNKNOWN } from '../../model/programs/arguments.js';
import type { ProgramStep } from '../programs/step.js';
import { record, recordAccess, spend, type ShellState } from './scope.js';
import { codeSources, dataSources, joined } from './sources.js';

export function recordRun(
  words: string[],
  scope: ShellState,
  stdin: string,
  typed?: string,
): RunAction {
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
export function followOutput(
  action: RunAction,
  steps: ProgramStep[],
  scope: ShellState,
  stdin: string,
): void {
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
export function recordEmptied({ words }: RunAction, steps: ProgramStep[], scope: ShellState): void {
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
