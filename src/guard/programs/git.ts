import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import {
  allOf,
  hasOption,
  readArguments,
  valuesOf,
  type ProgramArguments,
} from '../../model/programs/arguments.js';
import { GIT, GIT_OPTIONS } from '../../model/programs/git.js';
import { patchedBy } from './archives.js';
import { move } from './copies.js';
import {
  edits,
  inFolders,
  movedTo,
  reads,
  removes,
  type ProgramContext,
  type ProgramStep,
} from './step.js';

type Subcommand = (given: ProgramArguments, context: ProgramContext) => ProgramStep[];

const NAMES_ONLY = '--stat --numstat --shortstat --name-only --name-status --quiet -s --no-patch';

/** What git's subcommands show of a file, or do to the working tree. */
const SUBCOMMANDS: NameTable<Subcommand> = {
  'diff show blame annotate archive hash-object': (given, context) => [
    ...(hasOption(given, NAMES_ONLY) ? [] : reads(pathsOf(given, context))),
    ...edits(valuesOf(given, '-o --output')),
  ],
  'cat-file': (given, context) =>
    hasOption(given, '-e -s -t') ? [] : reads(pathsOf(given, context)),
  log: (given, context) =>
    reads([
      ...(hasOption(given, '-p -u --patch') ? pathsOf(given, context) : []),
      ...valuesOf(given, '-L').map((range) => range.slice(range.lastIndexOf(':') + 1)),
    ]),
  grep: (given, context) => {
    const skipped = hasOption(given, '-e -f') || given.separatorAt === 0 ? 0 : 1;
    const separatorAt = given.separatorAt && given.separatorAt - skipped;
    return reads(
      pathsOf({ ...given, operands: given.operands.slice(skipped), separatorAt }, context),
    );
  },
  'commit tag': (given) => reads(valuesOf(given, '-F --file')),

  clone: (given) => edits(given.operands.slice(1).slice(-1), 'contents'),
  checkout: (given, context) => [
    ...edits(pathsOf(given, context), 'contents'),
    ...withSeparator(given, context),
  ],
  restore: (given, context) =>
    hasOption(given, '-S --staged') && !hasOption(given, '-W --worktree')
      ? []
      : edits(pathsOf({ ...given, separatorAt: 0 }, context), 'contents'),
  clean: (given) => (hasOption(given, '-n --dry-run') ? [] : removes(given.operands, 'contents')),
  rm: (given) => (hasOption(given, '--cached -n --dry-run') ? [] : removes(given.operands, 'tree')),
  mv: (given, context) => (hasOption(given, '-n --dry-run') ? [] : move(given, context)),
  apply: (given, context) =>
    hasOption(given, '--check --stat --numstat --cached')
      ? []
      : edits(patchedBy(given.operands, context)),

  rebase: (given) => valuesOf(given, '-x --exec').map((text) => ({ kind: 'script', text })),
};

export function git(args: string[], context: ProgramContext): ProgramStep[] {
  const global = readArguments(args, { valued: GIT_OPTIONS, stops: true });
  const [name = '', ...rest] = global.operands;
  const folders = valuesOf(global, '-C');

  const launched = aliased(global, name, rest) ?? runner(name, rest);
  if (launched) return [{ ...launched, folders }];

  const valued = allOf(rowOf(GIT.commands, name)?.valued);
  const there: ProgramContext = {
    ...context,
    kind: (path) => context.kind(inFolders(folders, path)),
  };
  const steps = rowOf(SUBCOMMANDS, name)?.(readArguments(rest, { valued }), there) ?? [];
  return movedTo(folders, steps);
}

/** `git checkout .` is `git checkout -- .`. A lone word that names a folder may be a branch. */
function withSeparator(given: ProgramArguments, context: ProgramContext): ProgramStep[] {
  const { options, operands, separatorAt } = given;
  if (separatorAt !== undefined || hasOption(given, '-b -B --orphan')) return [];
  const paths = operands.filter(
    (word, at) => at > 0 || /^\.|^:\/|\/$|\*/.test(word) || context.kind(word) === 'file',
  );
  const words = ['git', 'checkout', ...options.map(({ name }) => name), '--', ...paths];
  return paths.length > 0 ? [{ kind: 'command', words }] : [];
}

type AliasExpansion = { kind: 'script'; text: string } | { kind: 'command'; words: string[] };

/** An alias that the same command defines, with `-c alias.NAME=…`. */
function aliased(
  global: ProgramArguments,
  name: string,
  rest: string[],
): AliasExpansion | undefined {
  const key = `alias.${name}=`;
  const text = valuesOf(global, '-c')
    .findLast((setting) => setting.startsWith(key))
    ?.slice(key.length);
  if (text === undefined) return undefined;
  if (text.startsWith('!')) return { kind: 'script', text: [text.slice(1), ...rest].join(' ') };
  return { kind: 'command', words: ['git', ...text.trim().split(/\s+/), ...rest] };
}

function runner(name: string, args: string[]): AliasExpansion | undefined {
  const [verb, ...rest] = readArguments(args, { stops: true }).operands;
  const words = readArguments(rest, { stops: true }).operands;
  if (name === 'submodule' && verb === 'foreach') return { kind: 'script', text: words.join(' ') };
  if (name === 'bisect' && verb === 'run') return { kind: 'command', words };
  return undefined;
}

/** Before `--`, a word is a revision unless it is `REVISION:PATH` or names something on disk. */
function pathsOf({ operands, separatorAt }: ProgramArguments, context: ProgramContext): string[] {
  return operands.flatMap((word, at) => {
    // A pathspec that starts with `:!`, `:^` or `:(` leaves files out.
    if (/^:[!^(]/.test(word)) return [];
    if (word.startsWith(':/')) return [context.root + word.slice(1)];
    if (separatorAt !== undefined && at >= separatorAt) return context.glob(word);
    const [, inRevision] = /^[^:]*:(?:\d:)?(.+)$/.exec(word) ?? [];
    if (inRevision === undefined)
      return context.kind(word) || /^\.|\.[a-z]{2,}$/.test(word) ? [word] : [];
    return [
      inRevision.startsWith('.') && inRevision.includes('./')
        ? inRevision
        : `${context.root}/${inRevision}`,
    ];
  });
}
