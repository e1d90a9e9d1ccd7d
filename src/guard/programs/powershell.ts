import type { NameTable } from '../../lib/collections/name-table.js';
import {
  hasOption,
  readArguments,
  valuesOf,
  type ProgramArguments,
} from '../../model/programs/arguments.js';
import { deletes, edits, reads, removes, type ProgramReader, type ProgramStep } from './step.js';

const PATH = '-path -literalpath -filepath';
const VALUED = `${PATH} -destination -newname -pattern -value -encoding -itemtype -totalcount -tail
  -filter -include -exclude -erroraction -inputobject -context`;

/** The file commands of PowerShell and cmd. */
export const POWERSHELL: NameTable<ProgramReader> = {
  'get-content gc type import-csv format-hex': cmdlet((paths) => reads(paths)),
  'select-string sls findstr': cmdlet((paths, given) =>
    reads(
      hasOption(given, '-pattern') ? paths : [...valuesOf(given, PATH), ...given.operands.slice(1)],
    ),
  ),
  'set-content add-content clear-content out-file new-item ni tee-object': cmdlet((paths) =>
    edits(paths.slice(0, 1)),
  ),
  'remove-item ri del erase rd': (args, context) => {
    const isRecursive = args.some((word) => /^(?:-r\w*|\/s)$/i.test(word));
    const isTrial = args.some((word) => /^-whatif$/i.test(word));
    const removal = cmdlet((paths) => (isRecursive ? deletes(paths) : removes(paths, 'tree')));
    return isTrial ? [] : removal(args, context);
  },
  'copy-item cpi copy xcopy': cmdlet(transfer),
  'move-item mi move rename-item ren': cmdlet((paths, given) => [
    ...transfer(paths, given),
    ...removes(paths.slice(0, 1), 'tree'),
  ]),
};

function cmdlet(steps: (paths: string[], given: ProgramArguments) => ProgramStep[]): ProgramReader {
  return (args) => {
    const words = args
      .filter((word) => !/^\/[a-z]$/i.test(word))
      .map((word) => (word.startsWith('-') ? word.toLowerCase() : word));
    const given = readArguments(words, { valued: VALUED, wholeWords: true });
    return steps([...valuesOf(given, PATH), ...given.operands], given);
  };
}

function transfer(paths: string[], given: ProgramArguments): ProgramStep[] {
  const targets = [...valuesOf(given, '-destination'), ...paths.slice(1)];
  return [...reads(paths.slice(0, 1)), ...edits(targets, 'contents')];
}
