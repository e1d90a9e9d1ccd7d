import { isAmong, rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { allOf, readArguments, UNKNOWN, valuesOf } from '../../model/programs/arguments.js';
import { FILE_USERS } from '../../model/programs/file-users.js';
import { programName } from '../../model/programs/name.js';
import { protect } from '../shell/globs.js';
import { entriesRemoved } from './find-tests.js';
import {
  edits,
  reads,
  removes,
  type ProgramContext,
  type ProgramReader,
  type ProgramStep,
} from './step.js';
import { onceForEach } from './xargs.js';

export const FINDERS: NameTable<ProgramReader> = { find, 'fd fdfind': fd };

interface FindQuery {
  roots: string[];
  /** What its `-name` and `-path` tests select. */
  patterns: string[];
  commands: string[][];
  outputs: string[];
  deletes: boolean;
  /** All that follows the roots. */
  tests: string[];
}

function find(args: string[], context: ProgramContext): ProgramStep[] {
  const search = readSearch(args);
  const found = foundBy(search, context);
  const folders = search.roots.filter((root) => context.kind(root) !== 'file');
  const removers = search.commands.filter(isRemoval);
  const removed =
    search.deletes || removers.length > 0
      ? entriesRemoved(search.roots, search.tests, isRemoval, context)
      : [];
  // Names are no content, but what gets them may open any file below the roots.
  const onlyLists = context.isShown && search.commands.length + search.outputs.length === 0;

  return [
    ...(onlyLists ? [] : reads(folders)),
    ...edits(search.outputs),
    ...(search.deletes ? deletions(search, [...found, ...removed], context) : []),
    ...search.commands.flatMap((words) =>
      onceForEach(removers.includes(words) ? [...found, ...removed] : found, words, '{}', context),
    ),
    ...(search.deletes || removers.length > 0 ? emptied(search, folders) : []),
  ];
}

function isRemoval(command: string[]): boolean {
  const [program = ''] = command.filter((word) => word !== 'sudo');
  return rowOf(FILE_USERS, programName(program))?.operands === 'remove';
}

/** `-delete` takes a folder only when it is empty, and so takes nothing further down with it. */
function deletions({ roots }: FindQuery, paths: string[], context: ProgramContext): ProgramStep[] {
  const taken = paths.filter((path) => !roots.includes(path) || context.kind(path) === 'file');
  return removes(taken, 'contents');
}

/** Tests that leave out no file, whatever it is called and wherever it lies. */
const TAKES_ALL =
  /^(?:-depth |-mindepth 1 |-type f |-print )*(?:-maxdepth \d+ (?:-mindepth 1 )?-exec(?:dir)? rm -\w*r|-delete|-exec)/i;

/** A removal goes through each root, and with no test to narrow it leaves nothing there. */
function emptied({ tests }: FindQuery, roots: string[]): ProgramStep[] {
  const takesAll = TAKES_ALL.test(tests.join(' '));
  return roots.map((root) => ({
    kind: 'edit',
    path: takesAll ? root : `${root}/${UNKNOWN}`,
    reach: 'tree',
    deletes: 'whole',
  }));
}

/**
 * The paths that stand for what `find` prints. The tree is not walked, since a recursive search is
 * judged by its root: they are the names that it asks for, directly below each root.
 */
export function pathsFound(args: string[], context: ProgramContext): string[] {
  return foundBy(readSearch(args), context);
}

function foundBy({ roots, patterns }: FindQuery, context: ProgramContext): string[] {
  context.spend(roots.length * patterns.length);
  return roots.flatMap((root) => {
    if (context.kind(root) === 'file') return [root];
    if (patterns.length === 0) return [`${root}/${UNKNOWN}`];
    return patterns.flatMap((pattern) =>
      context.glob(
        pattern.includes('/') ? pattern.replace(/^\*\//, '') : `${protect(root)}/${pattern}`,
      ),
    );
  });
}

function readSearch(args: string[]): FindQuery {
  const words = args.filter((word) => !/^-[HLPEXx]$/.test(word));
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const tests = firstTest < 0 ? [] : args.slice(args.indexOf(words[firstTest] ?? ''));
  const search: FindQuery = {
    roots: roots.length > 0 ? roots : ['.'],
    patterns: [],
    commands: [],
    outputs: [],
    deletes: false,
    tests,
  };

  const lastPrune = tests.lastIndexOf('-prune');
  // How many brackets are open since a negation, or undefined outside one.
  let negated: number | undefined;
  for (let at = 0; at < tests.length; at++) {
    const [word = '', value = ''] = tests.slice(at, at + 2);
    if (isAmong(word, '! -not')) {
      negated ??= 0;
      continue;
    }
    if (isAmong(word, '-exec -execdir -ok -okdir')) {
      const start = at + 1;
      while (at < tests.length && !isAmong(tests[at] ?? '', '; +')) at++;
      search.commands.push(tests.slice(start, at));
    } else if (isAmong(word, '-name -iname -path -ipath -wholename')) {
      if (negated === undefined && at > lastPrune) search.patterns.push(value);
      at++;
    } else if (isAmong(word, '-fprint -fprint0 -fprintf -fls')) search.outputs.push(value);
    else if (word === '-delete') search.deletes = true;
    else if (negated !== undefined) negated += Number(word === '(') - Number(word === ')');
    if (negated === 0) negated = undefined;
  }
  return search;
}

function fd(args: string[], context: ProgramContext): ProgramStep[] {
  const at = args.findIndex((word) => isAmong(word, '-x --exec -X --exec-batch'));
  const places = '--search-path --base-directory';
  const given = readArguments(at < 0 ? args : args.slice(0, at), {
    valued: allOf(places, '-e --extension -t --type -d --max-depth -E --exclude -S --size -j'),
  });
  const roots = [...given.operands.slice(1), ...valuesOf(given, places)];
  if (at < 0) return context.isShown ? [] : reads(roots);

  const words = args.slice(at + 1).filter((word) => word !== ';');
  const found = (roots.length > 0 ? roots : ['.']).map((root) => `${root}/${UNKNOWN}`);
  const template = words.some((word) => word.includes('{}')) ? words : [...words, '{}'];
  return [...reads(roots), ...onceForEach(found, template, '{}', context)];
}
