import { actionsOfScript } from '../../guard/shell/walk.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import { NOWHERE } from '../../model/meaning/actions.js';

/** Where the project is taken to be while a script is read. */
export const PROJECT = NOWHERE.root;

/** The words of every command that a script would run, behind wrappers and shells too. Nothing runs. */
export function commandsOf(script: string): string[][] {
  try {
    return actionsOfScript(script, 'posix', NOWHERE).flatMap((action) =>
      action.kind === 'run' ? [action.words] : [],
    );
  } catch (error) {
    if (!(error instanceof Unjudgeable)) throw error;
    // It may be PowerShell, whose commands are told apart in much the same way.
    return script.split(/[\n;|&]+/).map((line) => line.replace(/["']/g, '').trim().split(/\s+/));
  }
}
