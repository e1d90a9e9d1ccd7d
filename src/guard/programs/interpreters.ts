import type { Names, NameTable } from '../../lib/collections/name-table.js';
import { hasOption, readArguments, valuesOf, type Syntax } from '../../model/programs/arguments.js';
import { scriptFile } from './shells.js';
import { edits, reads, type ProgramReader } from './step.js';

/** The guard sees which script one of these runs, and not what the script does. */
export const INTERPRETERS: NameTable<ProgramReader> = {
  python: (given, context) => {
    const args = given.flatMap((word, at) =>
      at === 0 && /^-m./.test(word) ? ['-m', word.slice(2)] : word,
    );
    const module = args.indexOf('-m');
    if (module >= 0 && args.slice(0, module).every((word) => word.startsWith('-'))) {
      return [{ kind: 'command', words: args.slice(module + 1) }];
    }
    return interpreter('-c', { valued: '-W -X' })(args, context);
  },

  'node tsx ts-node': (args, context) => {
    const valued = '-r --require --import --loader --env-file --env-file-if-exists -C --conditions';
    return interpreter('-e --eval -p --print', { valued })(args.map(packageOfEntry), context);
  },

  php: interpreter('-r', { valued: '-d -c -S -t' }),

  'perl ruby': (args) => {
    const given = readArguments(args, { valued: '-e -E -I -r', attached: '-i -M -m -F -x -C' });
    const isInline = valuesOf(given, '-e -E').length > 0;
    const files = given.operands.slice(isInline ? 0 : 1);
    return [
      ...(isInline ? [] : scriptFile(given.operands)),
      ...(hasOption(given, '-n -p -a -i') ? reads(files) : []),
      ...(hasOption(given, '-i') ? edits(files) : []),
    ];
  },
};

function interpreter(inline: Names, syntax: Syntax): ProgramReader {
  return (args) => {
    const given = readArguments(args, { valued: `${inline} ${syntax.valued}`, stops: true });
    return hasOption(given, inline) ? [] : scriptFile(given.operands);
  };
}

/** `node node_modules/tool/dist/index.js` runs `tool`. */
function packageOfEntry(word: string): string {
  return word.replace(/(?<=node_modules\/)([\w-][^/]*)\/(?:[\w-]+\/){0,8}[\w-]+\.[cm]?js$/, '$1');
}
