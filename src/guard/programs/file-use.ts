import { allOf, hasOption, readArguments, valuesOf, type Syntax } from '../arguments.js';
import type { Reach } from '../model.js';
import { rowOf, type Names, type NameTable } from '../names.js';
import { edits, reads, removes, type Step } from './step.js';

/** Which arguments of a program are files, and what it does to them. */
export interface FileUse extends Syntax {
  /** `rewrite` reads and writes. `filter` reads its first operand and writes its second. */
  operands?: 'read' | 'write' | 'rewrite' | 'remove' | 'filter';
  /** The first operand is a pattern, a script or a mode… */
  leadingText?: boolean;
  /** …unless one of these options supplies that. */
  textOptions?: Names;
  /** Options whose value is a file that it reads, or writes. */
  inputs?: Names;
  outputs?: Names;
  /** Options with which it writes the operands that it reads. */
  inPlace?: Names;
  /** Options with which it writes nothing. */
  dryRun?: Names;
  /** Options with which a change reaches all the way down. `true`: always. */
  recursive?: Names | true;
  /** Options with which it searches the working folder when given no path. `true`: always. */
  searches?: Names | true;
  subcommands?: NameTable<FileUse>;
}

export function fileSteps(use: FileUse, args: string[]): Step[] {
  const valued = allOf(use.valued, use.inputs, use.outputs);
  if (use.subcommands) {
    const [name = '', ...rest] = readArguments(args, { ...use, stops: true }).operands;
    const subcommand = rowOf(use.subcommands, name);
    if (subcommand) return fileSteps(subcommand, rest);
  }

  const given = readArguments(args, { ...use, valued });
  const hasLeadingText = use.leadingText === true && !hasOption(given, use.textOptions);
  // BSD sed takes an empty word after -i, and `-` is standard input.
  const operands = given.operands.filter((word) => word !== '' || !hasOption(given, use.inPlace));
  const paths = operands.slice(hasLeadingText ? 1 : 0).filter((word) => word !== '-');
  const applies = (when?: Names | true): boolean => when === true || hasOption(given, when);
  if (paths.length === 0 && applies(use.searches)) paths.push('.');

  const inPlace = hasOption(given, use.inPlace) ? 'rewrite' : use.operands;
  const reach = applies(use.recursive) ? 'tree' : 'contents';
  const steps = [
    ...reads(valuesOf(given, use.inputs)),
    ...edits(valuesOf(given, use.outputs), 'contents'),
    ...operandSteps(inPlace, paths, reach),
  ];
  return hasOption(given, use.dryRun) ? steps.filter(({ kind }) => kind === 'read') : steps;
}

function operandSteps(use: FileUse['operands'], paths: string[], reach: Reach): Step[] {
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
