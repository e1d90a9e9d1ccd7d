import { Failure } from '../../../lib/failure.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { reasonOf } from '../api/failure.js';
import { defaultBranch, tipOf } from '../api/queries.js';
import { setback, type Note } from '../note.js';
import type { Run } from '../run.js';
import { propose, withdraw } from './lifecycle.js';
import type { Outcome, Planned, Proposer, Target } from './model.js';
import { outcomeNote } from './outcome-note.js';

export interface Kept {
  outcome?: Outcome;
  notes: Note[];
}

/**
 * Keeps one kind of pull request into `base`. It is planned on the tip of that branch and not on
 * the checkout, which may be a test merge or, in a run that is repeated, an old commit.
 */
export async function keepPullRequest<Part extends Planned>(
  run: Run,
  base: string,
  proposer: Proposer<Part>,
): Promise<Kept> {
  try {
    const api = await run.connect();
    const target = await targetFor(run, base, proposer.branchSuffix);
    // A base that has been deleted since the run began needs nothing.
    const commit = await tipOf(api, base);
    const { parts = [], notes = [] } = commit ? await planEach(run, commit, proposer) : {};
    // Drift that cannot be fixed is not drift that is gone, so an open pull request stays.
    if (parts.length === 0 && notes.length > 0) return { notes };

    const outcome =
      commit && parts.length > 0
        ? await propose(api, target, {
            title: proposer.title(parts),
            body: proposer.describe(parts, commit),
            parent: commit,
            changes: parts.flatMap(({ changes }) => changes),
          })
        : await withdraw(api, target, proposer.obsolete);
    const note = outcomeNote(run.context, proposer.name, target, outcome);
    return { outcome, notes: note ? [note, ...notes] : notes };
  } catch (error) {
    const text = `checkrein could not keep the ${proposer.name} up to date. ${reasonOf(error)}`;
    return { notes: [setback(run.context.event, text)] };
  }
}

/** One branch for each base. */
async function targetFor(run: Run, base: string, suffix: string): Promise<Target> {
  const { fixBranch, labels } = run.inputs;
  const main = await defaultBranch(await run.connect(), run.context);
  const branch = fixBranch + suffix + (base === main ? '' : `--${base}`);
  if (branch === main) {
    throw new Failure('The input `fix-branch` names the default branch. Give it one of its own.');
  }
  return { branch, base, labels };
}

/** The projects' parts, and a note for each project whose part is withheld. */
async function planEach<Part extends Planned>(
  { history, checkout }: Run,
  commit: string,
  proposer: Proposer<Part>,
): Promise<{ parts: Part[]; notes: Note[] }> {
  return history.read(commit, (open) => {
    const parts: Part[] = [];
    const notes: Note[] = [];
    for (const { disk } of checkout.projects) {
      const workspace = open(disk.prefix);
      const plan = workspace.kind('') === 'folder' ? proposer.plan(workspace) : undefined;
      if (plan && 'withheld' in plan) notes.push(withheld(proposer.name, workspace, plan.withheld));
      else if (plan) parts.push(plan);
    }
    return { parts, notes };
  });
}

function withheld(name: string, { prefix }: Workspace, reason: string): Note {
  const project = prefix && ` for \`${prefix.slice(0, -1)}\``;
  return { level: 'warning', text: `There is no ${name}${project}. ${reason}` };
}
