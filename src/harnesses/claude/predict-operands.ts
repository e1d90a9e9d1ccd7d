/** The programs whose operands Claude Code checks. It knows them by their bare names only. */
const READERS = new Set(
  `base64 cat cd cmp column comm cut diff expand file fmt fold head hexdump ls md5sum mv nl od paste
   pr rev sha1sum sha256sum sort stat strings tac tail tsort uniq wc`.split(/\s+/),
);
const WRITERS = new Set(['mkdir', 'mv', 'rm', 'rmdir', 'tee', 'touch']);

/** Readers whose first operand is a pattern or a program, unless an option gives that. */
const FILTERS = new Set(['awk', 'egrep', 'fgrep', 'gawk', 'grep', 'jq', 'rg', 'sed']);
const FILTER_OPTION_WITH_VALUE = /^-[ABCem]$/;

export interface Operands {
  read: string[];
  written: string[];
}

export function operandsOf(program: string, args: string[]): Operands {
  if (FILTERS.has(program)) {
    const read = filteredFiles(args);
    // Unless it only prints, `sed` counts as writing, with or without `-i`.
    return { read, written: program === 'sed' && !args.includes('-n') ? read : [] };
  }
  if (program === 'git') {
    const [subcommand = '', ...rest] = args;
    const isChecked = ['diff', 'grep'].includes(subcommand);
    return operandsOf(isChecked ? subcommand : '', rest);
  }
  if (program === 'find') {
    const firstTest = args.findIndex(isOption);
    return { read: firstTest < 0 ? args : args.slice(0, firstTest), written: [] };
  }

  const operands = args.filter((arg) => !isOption(arg));
  if (program === 'cp') return { read: operands.slice(0, -1), written: operands.slice(-1) };
  return {
    read: READERS.has(program) ? operands : [],
    written: WRITERS.has(program) ? operands : [],
  };
}

function filteredFiles(args: string[]): string[] {
  const operands = args.filter(
    (arg, index) => !isOption(arg) && !FILTER_OPTION_WITH_VALUE.test(args[index - 1] ?? ''),
  );
  return args.includes('-e') || args.includes('-f') ? operands : operands.slice(1);
}

function isOption(arg: string): boolean {
  return arg.startsWith('-');
}
