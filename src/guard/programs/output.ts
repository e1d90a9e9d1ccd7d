import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { baseName, parentOf, resolvePath } from '../../lib/portable-path.js';
import { hasOption, readArguments, UNKNOWN } from '../../model/programs/arguments.js';
import { FILE_USERS } from '../../model/programs/file-users.js';
import { pathsIn, readFileArguments } from './file-use.js';
import { pathsFound } from './find.js';
import type { ProgramContext } from './step.js';

const MAX_OUTPUT = 1_000_000;

type Printer = (args: string[], context: ProgramContext) => string | undefined;

/** The programs whose output commonly becomes a path or a command, as in `cat "$(pwd)/x"`. */
const PRINTERS: NameTable<Printer> = {
  echo: (args) => {
    const start = args.findIndex((word) => !/^-[neE]+$/.test(word));
    const text = start < 0 ? '' : args.slice(start).join(' ');
    return `${args.slice(0, start).join('').includes('e') ? unescaped(text) : text}\n`;
  },
  printf,
  pwd: (_, { cwd }) => lines([cwd]),
  'realpath readlink': (args, { cwd }) =>
    lines(operands(args).map((path) => resolvePath(cwd, path))),
  dirname: (args) => lines(operands(args).map(parentOf)),
  basename: (args) => (args.length === 1 ? lines(args.map(baseName)) : undefined),
  which: (args) => lines(operands(args)),
  command: ([option, ...names]) => (option === '-v' ? lines(names) : undefined),
  // Its template stands for the name, since only the folder matters.
  mktemp: (args) => {
    const [template = '/tmp/tmp.XXXXXXXXXX'] = readArguments(args, { valued: '-t' }).operands;
    return lines([template]);
  },
  'test [ true false :': () => '',
  git: (args, context) => {
    if (args.join(' ') === 'rev-parse --show-toplevel') return lines([context.root]);
    return args[0] === 'ls-files' ? filesIn(operands(args.slice(1)), context) : undefined;
  },
  find: (args, context) => lines(pathsFound(args, context)),
  ls: (args, context) => {
    const given = readArguments(args, {});
    const files = given.operands.filter((path) => context.kind(path) !== 'folder');
    const others = given.operands.length > 0 ? UNKNOWN : `./${UNKNOWN}`;
    return hasOption(given, '-l') ? undefined : lines([...files, others]);
  },
  'cat sort uniq head tail': (args, { stdin }) =>
    readArguments(args, { valued: '-n' }).operands.every((word) => word === '-')
      ? stdin
      : undefined,
  tee: (_, { stdin }) => stdin,
  grep: matchingFiles('grep'),
  rg: matchingFiles('rg'),
};

export function outputOf(
  program: string,
  args: string[],
  context: ProgramContext,
): string | undefined {
  return rowOf(PRINTERS, program)?.(args, context);
}

/** `grep -l` names some of the files that it was given. */
function matchingFiles(program: string): Printer {
  return (args, context) => {
    const use = rowOf(FILE_USERS, program) ?? {};
    const given = readFileArguments(use, args);
    if (!hasOption(given, '-l -L --files-with-matches --files')) return undefined;
    return filesIn(pathsIn(use, given, context), context);
  };
}

/** A listing of these files, and of some unknown ones in these folders. */
function filesIn(paths: string[], context: ProgramContext): string {
  const roots = paths.length > 0 ? paths : ['.'];
  return lines(roots.map((path) => (context.kind(path) === 'file' ? path : `${path}/${UNKNOWN}`)));
}

function printf(args: string[]): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  // The format is used again until the values run out.
  let output = '';
  let used = 0;
  do {
    output += unescaped(format).replace(/%[-\d.]*[a-z]/g, () => values[used++] ?? '');
  } while (used > 0 && used < values.length && output.length < MAX_OUTPUT);
  return output;
}

function unescaped(text: string): string {
  return text.replace(/\\[n0]/g, '\n').replaceAll('\\t', '\t');
}

function operands(args: string[]): string[] {
  return readArguments(args, {}).operands;
}

function lines(items: string[]): string {
  return items.map((item) => `${item}\n`).join('');
}
