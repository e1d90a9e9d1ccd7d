import { localBase } from '../../../checks/comparison/base.js';
import { changesAgainst } from '../../../checks/comparison/compare.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import { resolveCommit } from '../../../files/workspace/git.js';
import { Failure } from '../../../lib/failure.js';
import { prose } from '../../../lib/output/markdown-text.js';
import { forLog } from '../../../lib/output/safe-text.js';
import type { AccessChange } from '../../../model/access.js';
import { openProject } from '../../../plan/project/open.js';
import {
  changeSections,
  changesText,
  headlineOf,
  NO_CHANGE,
  riskTally,
} from '../../../reports/access.js';
import { fitted, SUMMARY_BYTES } from '../../../reports/summary/section.js';
import type { Command } from './command.js';

/** What a pull request would most likely be against. */
const USUAL_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'HEAD'];

export const diff: Command = {
  operands: '[REF]',
  description:
    'Says what agents may do now that they could not where this branch left REF, and the reverse. REF is the default branch unless you name one. It needs no policy, and exits with 0 whatever it finds.',
  options: {
    format: {
      value: 'FORMAT',
      choices: ['text', 'markdown', 'json'],
      help: 'How to print the result',
    },
  },
  examples: ['checkrein diff', 'checkrein diff HEAD~1 --format markdown'],

  run(invocation, terminal) {
    const { directory } = terminal;
    if (invocation.operands.length > 1) throw new Failure('`checkrein diff` takes one REF.');
    const workspace = diskWorkspace(directory);
    const ref =
      invocation.operands[0] ?? USUAL_BASES.find((name) => resolveCommit(directory, name));
    if (ref === undefined) {
      throw new Failure(
        'There is no commit here to compare with. `checkrein access` lists what agents may do now.',
      );
    }
    const base = localBase(directory, workspace, ref);
    if ('unavailable' in base) throw new Failure(`${base.unavailable} Fetch it, or name another.`);

    const access = changesAgainst(openProject(workspace), base.workspace);
    const format = invocation.value('format');
    if (format === 'json') terminal.printJson({ version: 1, access });
    else if (format === 'markdown') terminal.emit(`${markdown(access)}\n`);
    else terminal.print(text(access));
    return 0;
  },
};

function markdown(access: AccessChange[]): string {
  return fitted(forLog(`### ${prose(headlineOf(access))}`), changeSections(access), SUMMARY_BYTES);
}

function text(access: AccessChange[]): string {
  if (access.length === 0) return NO_CHANGE;
  const widened = access.filter(({ direction }) => direction === 'widened');
  const narrowed = access.length - widened.length;
  const tally = `Widened: ${riskTally(widened) || 'none'}. Narrowed: ${narrowed || 'none'}.`;
  return `${changesText(access)}\n\n${tally}`;
}
