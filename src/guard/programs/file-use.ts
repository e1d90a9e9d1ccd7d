import { rowOf } from '../../lib/collections/name-table.js';
import type { FileAction, Reach } from '../../model/meaning/actions.js';
import {
  allOf,
  hasOption,
  holds,
  readArguments,
  valuesOf,
  type ProgramArguments,
} from '../../model/programs/arguments.js';
import type { FileUse } from '../../model/programs/file-users.js';
import { filesMatching } from './filters.js';
import {
  deletes,
  edits,
  movedTo,
  reads,
  removes,
  type ProgramContext,
  type ProgramStep,
} from './step.js';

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
  const isRecursive = holds(use.recursive, given);
  const filters = hasOption(given, '--files') ? [] : valuesOf(given, use.filters);
  const steps = [
    ...reads(valuesOf(given, use.inputs)),
    ...reads(filesMatching(paths, filters, context)),
    ...edits(valuesOf(given, use.outputs), 'contents'),
    ...operandSteps(operation, paths, isRecursive ? 'tree' : 'contents'),
  ];
  if (hasOption(given, use.blind)) return steps.filter(({ kind }) => kind === 'edit');
  if (keepsUsable(use, given)) return steps.map((step) => ({ ...step, keepsUsable: true }));
  return hasOption(given, use.dryRun) ? steps.filter(({ kind }) => kind === 'read') : steps;
}

/** Modes that leave the owner able to read a file, and to enter a folder. */
const OPEN_MODE =
  /^(?:[0-7]?[57][0-7]{2}|(?:(?:[ugoa]*\+\w*|[go]+[-=]\w*|[ugoa]*=rw?[xX])(?:,|$))+)$/;

function keepsUsable({ changes }: FileUse, { operands: [mode = ''] }: ProgramArguments): boolean {
  return changes === 'owner' || (changes === 'mode' && OPEN_MODE.test(mode));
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

function operandSteps(use: FileUse['operands'], paths: string[], reach: Reach): FileAction[] {
  switch (use) {
    case 'read':
      return reads(paths);
    case 'write':
      return edits(paths, reach);
    case 'rewrite':
      return [...reads(paths), ...edits(paths, reach)];
    case 'remove':
      return reach === 'tree' ? deletes(paths) : removes(paths, reach);
    case 'filter':
      return [...reads(paths.slice(0, 1)), ...edits(paths.slice(1, 2))];
    default:
      return [];
  }
}
