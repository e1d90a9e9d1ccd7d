import type { Names, NameTable } from '../../lib/collections/name-table.js';
import {
  allOf,
  hasOption,
  readArguments,
  valuesOf,
  type ProgramArguments,
} from '../../model/programs/arguments.js';
import { codeSteps } from './inline/code.js';
import type { Language } from './inline/literals.js';
import { NO_CODE, scriptFile } from './shells.js';
import { edits, reads, type ProgramContext, type ProgramReader, type ProgramStep } from './step.js';

const python = interpreter('python', '-c', '-W -X');

const node = interpreter(
  'javascript',
  '-e --eval -p --print',
  '-r --require --import --loader --env-file --env-file-if-exists -C --conditions --input-type',
);

/** The guard reads the code that a call itself holds. Of a script on disk it sees only the name. */
export const INTERPRETERS: NameTable<ProgramReader> = {
  python: (given, context) => {
    const args = given.flatMap((word, at) =>
      at === 0 && /^-m./.test(word) ? ['-m', word.slice(2)] : word,
    );
    const module = args.indexOf('-m');
    if (module < 0 || !args.slice(0, module).every((word) => word.startsWith('-'))) {
      return python(args, context);
    }
    const words = args.slice(module + 1);
    return [
      { kind: 'code', file: words[0] ?? '' },
      { kind: 'command', words },
    ];
  },

  'node tsx ts-node': (args, context) =>
    node(
      args.map((word) => (word === '-pe' ? '-p' : packageOfEntry(word))),
      context,
    ),

  // Their other subcommands are those of a package manager.
  'deno bun': ([verb = '', ...rest], context) => {
    if (verb === 'eval')
      return node(['-e', ...rest.filter((word) => !word.startsWith('-'))], context);
    if (verb === 'run' && rest.includes('-')) return node([], context);
    return /^(?:-[ep]?|--eval|--print)$/.test(verb) ? node([verb, ...rest], context) : [NO_CODE];
  },

  php: interpreter('php', '-r', '-d -c -S -t'),
  perl: lineEditor('perl'),
  ruby: lineEditor('ruby'),
};

function interpreter(language: Language, inline: Names, valued: Names): ProgramReader {
  return (args, context) => {
    const given = readArguments(args, { valued: allOf(inline, valued), stops: true });
    return programSteps(language, valuesOf(given, inline), given, context);
  };
}

function lineEditor(language: Language): ProgramReader {
  return (args, context) => {
    const given = readArguments(args, { valued: '-e -E -I -r', attached: '-i -M -m -F -x -C' });
    const inline = valuesOf(given, '-e -E');
    const files = given.operands.slice(inline.length > 0 ? 0 : 1);
    const readsFiles = hasOption(given, '-n -p -a -i') || /<>|\bARGF\b/.test(inline.join());
    return [
      ...programSteps(language, inline, given, context),
      ...(readsFiles ? reads(files) : []),
      ...(hasOption(given, '-i') ? edits(files) : []),
    ];
  };
}

/** The program is in the arguments, in a file, or on standard input. */
function programSteps(
  language: Language,
  inline: string[],
  given: ProgramArguments,
  context: ProgramContext,
): ProgramStep[] {
  const { operands, separatorAt } = given;
  if (inline.length > 0) {
    const text = inline.join('\n');
    // Code that opens its arguments is given them to read.
    const opened = /\b(?:open|readFile\w*|read)\([\w.]*argv\[/i.test(text) ? operands : [];
    return [{ kind: 'code', text }, ...codeSteps(text, language, context), ...reads(opened)];
  }

  if (operands.length === 0 && hasOption(given, '--version -V -v --help -h')) return [NO_CODE];
  // After `php --`, the words are for a program that comes on standard input.
  const [file = '-'] = separatorAt === 0 && language === 'php' ? [] : operands;
  const supplied = codeSteps(context.content(file) ?? '', language, context);
  return [
    ...(file === '-' ? [{ kind: 'code', file } as const] : scriptFile(operands)),
    ...supplied,
  ];
}

/** `node node_modules/tool/dist/index.js` runs `tool`. */
function packageOfEntry(word: string): string {
  return word.replace(/(?<=node_modules\/)([\w-][^/]*)\/(?:[\w-]+\/){0,8}[\w-]+\.[cm]?js$/, '$1');
}
