import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { readArguments, UNKNOWN } from '../../model/programs/arguments.js';
import { changeFolder, variable, type ShellState } from './scope.js';

type Builtin = (operands: string[], scope: ShellState, stdin: string) => void;

/** The commands that change the shell itself, and so the meaning of later ones. */
const BUILTINS: NameTable<Builtin> = {
  'cd chdir set-location sl': ([folder], scope) => {
    const target =
      folder === '-' ? variable(scope, 'OLDPWD')?.[0] : (folder ?? scope.trace.site.home);
    changeFolder(scope, target ?? UNKNOWN);
  },
  'pushd push-location': ([folder], scope) => {
    scope.stack.push(scope.cwd);
    changeFolder(scope, folder ?? UNKNOWN);
  },
  'popd pop-location': (_, scope) => changeFolder(scope, scope.stack.pop() ?? UNKNOWN),
  set: (operands, scope) => {
    if (operands.length > 0) scope.variables.set('@', operands);
  },
  shift: ([count = '1'], scope) => {
    scope.variables.set('@', variable(scope, '@')?.slice(Number(count)) ?? [UNKNOWN]);
  },
  export: (words, scope) => {
    for (const word of words) scope.exported.add(word.split('=', 1).join(''));
  },
  unset: (names, scope) => {
    for (const name of names) {
      scope.variables.delete(name);
      scope.exported.delete(name);
    }
  },
  read: (names, scope, stdin) => {
    const [line = ''] = stdin.split('\n');
    for (const name of names) scope.variables.set(name, [names.length === 1 ? line : UNKNOWN]);
  },
  alias: (definitions, scope) => {
    for (const definition of definitions) {
      const [name = '', ...text] = definition.split('=');
      if (text.length > 0) scope.aliases.set(name, text.join('='));
    }
  },
};

/** Whether `program` is one of them. */
export function runBuiltin(
  program: string,
  args: string[],
  scope: ShellState,
  stdin: string,
): boolean {
  const builtin = rowOf(BUILTINS, program);
  builtin?.(readArguments(args, { valued: '-o -d -p -t -u', stops: true }).operands, scope, stdin);
  return builtin !== undefined;
}
