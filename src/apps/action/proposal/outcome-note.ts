import type { Context } from '../event.js';
import { compareUrl } from '../links.js';
import { setback, type Note } from '../note.js';
import type { Outcome, Target } from './model.js';

/** What to tell the reader. `name` is "fix-up pull request" or "update pull request". */
export function outcomeNote(
  context: Context,
  name: string,
  { branch, base }: Target,
  outcome: Outcome,
): Note | undefined {
  const { pull } = outcome;
  const link = pull && { label: `#${pull.number}`, url: pull.url };
  const unfinished = 'unfinished' in outcome && outcome.unfinished;
  const info = (text: string): Note =>
    unfinished
      ? { ...setback(context.event, `${text} ${unfinished}`), link }
      : { level: 'info', text, link };

  switch (outcome.state) {
    // One wording, so that a run which changes nothing need not edit the comment or the issue.
    case 'created':
    case 'updated':
    case 'current':
      return info(`The ${name} is up to date, and waits to be merged.`);
    case 'closed':
      return info(`Closed the ${name}, which is no longer needed.`);
    case 'rejected':
      return info(`A person closed this ${name}. It stays closed until its changes differ.`);
    case 'edited': {
      const text =
        `The branch \`${branch}\` has a commit that checkrein did not make, so it was left as it ` +
        'is. Merge the branch or delete it, and checkrein will use it for the next change.';
      return { level: 'warning', text, link };
    }
    case 'unopened': {
      const text = `The branch \`${branch}\` is ready, but GitHub would not open the ${name}.`;
      const url = compareUrl(context, base, branch);
      const note = setback(context.event, `${text} ${outcome.reason}`);
      return { ...note, link: { label: 'Open it by hand.', url } };
    }
    case 'unneeded':
      return undefined;
  }
}
