import { isAmong, rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { FILE_USERS, NON_READERS } from '../../model/programs/file-users.js';
import { grammarOf } from '../../model/programs/grammars.js';
import { WRAPPERS } from '../../model/programs/wrappers.js';
import { ARCHIVERS } from './archives.js';
import { COPIERS } from './copies.js';
import { fileSteps } from './file-use.js';
import { FINDERS } from './find.js';
import { git } from './git.js';
import { INTERPRETERS } from './interpreters.js';
import { POWERSHELL, POWERSHELL_ALIASES } from './powershell.js';
import { SHELLS } from './shells.js';
import type { ProgramContext, ProgramReader, ProgramStep } from './step.js';
import { STREAM_EDITORS } from './stream-editors.js';
import { TRANSFERS } from './transfers.js';
import { unlistedSteps } from './unlisted.js';
import { wrappedSteps } from './wrapper.js';
import { XARGS } from './xargs.js';

/** The programs whose arguments take more than a row of a table to describe. */
const SPECIAL: NameTable<ProgramReader>[] = [
  { git },
  SHELLS,
  INTERPRETERS,
  STREAM_EDITORS,
  XARGS,
  FINDERS,
  COPIERS,
  ARCHIVERS,
  TRANSFERS,
  POWERSHELL,
  POWERSHELL_ALIASES,
];

/** What a program runs, reads and writes. */
export function stepsOf(program: string, args: string[], context: ProgramContext): ProgramStep[] {
  const wrapper = rowOf(WRAPPERS, program);
  const fileUse = rowOf(FILE_USERS, program);
  const readers = SPECIAL.flatMap((table) => rowOf(table, program) ?? []);
  if (!wrapper && !fileUse && readers.length === 0) {
    const isKnown = isAmong(program, NON_READERS) || grammarOf(program) !== undefined;
    return isKnown ? [] : unlistedSteps(args, context);
  }
  return [
    ...(wrapper ? wrappedSteps(wrapper, args) : []),
    ...(fileUse ? fileSteps(fileUse, args, context) : []),
    ...readers.flatMap((reader) => reader(args, context)),
  ];
}
