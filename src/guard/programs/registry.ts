import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { FILE_USERS } from '../../model/programs/file-users.js';
import { WRAPPERS } from '../../model/programs/wrappers.js';
import { ARCHIVERS } from './archives.js';
import { COPIERS } from './copies.js';
import { fileSteps } from './file-use.js';
import { FINDERS } from './find.js';
import { git } from './git.js';
import { INTERPRETERS } from './interpreters.js';
import { POWERSHELL } from './powershell.js';
import { SHELLS } from './shells.js';
import type { ProgramContext, ProgramReader, ProgramStep } from './step.js';
import { TRANSFERS } from './transfers.js';
import { wrappedSteps } from './wrapper.js';
import { XARGS } from './xargs.js';

/** The programs whose arguments take more than a row of a table to describe. */
const SPECIAL: NameTable<ProgramReader>[] = [
  { git },
  SHELLS,
  INTERPRETERS,
  XARGS,
  FINDERS,
  COPIERS,
  ARCHIVERS,
  TRANSFERS,
  POWERSHELL,
];

/** What a program runs, reads and writes. Nothing is assumed of one that no table names. */
export function stepsOf(program: string, args: string[], context: ProgramContext): ProgramStep[] {
  const wrapper = rowOf(WRAPPERS, program);
  const fileUse = rowOf(FILE_USERS, program);
  return [
    ...(wrapper ? wrappedSteps(wrapper, args) : []),
    ...(fileUse ? fileSteps(fileUse, args, context) : []),
    ...SPECIAL.flatMap((table) => rowOf(table, program)?.(args, context) ?? []),
  ];
}
