import { isOption } from '../../model/programs/arguments.js';
import { reads, type ProgramContext, type ProgramStep } from './step.js';

/** Options that name a file to leave out, to write, or for the program's own use. */
const NOT_SHOWN =
  /^-(?:o$|-?(?:no-)?(?:exclude|ignore|skip|omit|out|watch))|^-.*(?:env|config|key|cert|identity|credential|secret)/i;

/** A program that no table names is taken to show any file that it is given. */
export function unlistedSteps(args: string[], context: ProgramContext): ProgramStep[] {
  const candidates = args.flatMap((word, at) => {
    const [option, value] = isOption(word) ? word.split('=', 2) : [args[at - 1], word];
    return value && !NOT_SHOWN.test(option ?? '') ? [value] : [];
  });
  // A word that only looks like the name of a file is data.
  const isFile = (path: string): boolean =>
    (context.kind(path) ?? (path.startsWith('/') ? 'file' : undefined)) === 'file';
  return reads(candidates.filter(isFile), 'itself');
}
