import {
  allOf,
  hasOption,
  holds,
  type ProgramArguments,
  readArguments,
  valuesOf,
  type Syntax,
} from '../arguments.js';
import type { Reach } from '../model.js';
import { rowOf, type Names, type NameTable } from '../names.js';
import { edits, movedTo, reads, removes, type ProgramContext, type ProgramStep } from './step.js';

/** Which arguments of a program are files, and what it does to them. */
export interface FileUse extends Syntax {
  /** `rewrite` reads and writes. `filter` reads its first operand and writes its second. */
  operands?: 'read' | 'write' | 'rewrite' | 'remove' | 'filter';
  /** The first operand is a pattern, a script or a mode (`2`: the first two are)… */
  leadingText?: true | 2;
  /** …unless one of these options supplies that, or the operand looks like this. */
  textOptions?: Names;
  notText?: RegExp;
  /** Operands that are neither that nor files. */
  notFiles?: RegExp;
  /** Options whose value is a file that it reads, or writes. */
  inputs?: Names;
  outputs?: Names;
  /** Options with which it writes the operands that it reads. */
  inPlace?: Names;
  /** Options with which it writes nothing. */
  dryRun?: Names;
  /** Options with which a change reaches all the way down. `true`: always. */
  recursive?: Names | true;
  /** Options with which it goes through folders, by default the working one. `true`: always. */
  searches?: Names | true;
  /** It reads the files in a folder that it is given, where most programs refuse one. */
  descends?: boolean;
  /** It does nothing to a folder that exists. */
  skipsFolders?: boolean;
  /** Only these subcommands use files. */
  subcommands?: NameTable<FileUse>;
  /** Options before the subcommand whose value is the folder to work in. */
  folder?: Names;
}

export function fileSteps(use: FileUse, args: string[], context: ProgramContext): ProgramStep[] {
  if (use.subcommands) {
    const own = readArguments(args, { ...use, stops: true });
    const [name = '', ...rest] = own.operands;
    const subcommand = rowOf(use.subcommands, name);
    return subcommand
      ? movedTo(valuesOf(own, use.folder), fileSteps(subcommand, rest, context))
      : [];
  }

  const given = readFileArguments(use, args);
  const paths = pathsIn(use, given, context);
  const operation = hasOption(given, use.inPlace) ? 'rewrite' : use.operands;
  const steps = [
    ...reads(valuesOf(given, use.inputs)),
    ...edits(valuesOf(given, use.outputs), 'contents'),
    ...operandSteps(operation, paths, holds(use.recursive, given) ? 'tree' : 'contents'),
  ];
  return hasOption(given, use.dryRun) ? steps.filter(({ kind }) => kind === 'read') : steps;
}

export function readFileArguments(use: FileUse, args: string[]): ProgramArguments {
  return readArguments(args, { ...use, valued: allOf(use.valued, use.inputs, use.outputs) });
}

export function pathsIn(use: FileUse, given: ProgramArguments, context: ProgramContext): string[] {
  const words = given.operands
    // BSD sed takes an empty word after -i.
    .filter((word) => word !== '' || !hasOption(given, use.inPlace))
    .filter((word) => !use.notFiles?.test(word));
  const lacksText = hasOption(given, use.textOptions) || use.notText?.test(words[0] ?? '');
  const paths = lacksText ? words : words.slice(Number(use.leadingText ?? 0));

  if (holds(use.searches, given)) return paths.length > 0 ? paths : ['.'];
  // So `wc -l *` does not count as reading a guarded folder that the pattern takes in.
  const skipsFolders = use.skipsFolders ?? (use.operands === 'read' && !use.descends);
  return skipsFolders ? paths.filter((path) => context.kind(path) !== 'folder') : paths;
}

function operandSteps(use: FileUse['operands'], paths: string[], reach: Reach): ProgramStep[] {
  switch (use) {
    case 'read':
      return reads(paths);
    case 'write':
      return edits(paths, reach);
    case 'rewrite':
      return [...reads(paths), ...edits(paths, reach)];
    case 'remove':
      return removes(paths, reach);
    case 'filter':
      return [...reads(paths.slice(0, 1)), ...edits(paths.slice(1, 2))];
    default:
      return [];
  }
}
