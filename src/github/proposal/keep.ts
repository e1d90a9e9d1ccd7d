import { Failure } from '../../failure.js';
import type { Workspace } from '../../workspace/workspace.js';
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
  const { context } = run;
  const notes: Note[] = [];
  try {
    const target = await targetFor(run, base, proposer.branchSuffix);
    if (!target) return { notes };

    const plans = await run.history.read(target.commit, (open) =>
      run.checkout.projects
        .map(({ disk }) => open(disk.prefix))
        .filter((workspace) => workspace.kind('') === 'folder')
        .map((workspace) => ({ workspace, plan: proposer.plan(workspace) })),
    );
    const parts: Part[] = [];
    for (const { workspace, plan } of plans) {
      if (plan && 'withheld' in plan) notes.push(withheld(proposer.name, workspace, plan.withheld));
      else if (plan) parts.push(plan);
    }
    // Drift that cannot be fixed is not drift that is gone, so an open pull request stays.
    if (parts.length === 0 && notes.length > 0) return { notes };

    const api = await run.connect();
    const outcome =
      parts.length === 0
        ? await withdraw(api, target, proposer.obsolete)
        : await propose(api, target, {
            title: proposer.title,
            body: proposer.describe(parts, target.commit),
            changes: parts.flatMap(({ changes }) => changes),
          });
    const note = outcomeNote(context, proposer.name, target, outcome);
    return { outcome, notes: note ? [note, ...notes] : notes };
  } catch (error) {
    const what = `checkrein could not keep the ${proposer.name} up to date.`;
    return { notes: [setback(context.event, `${what} ${reasonOf(error)}`), ...notes] };
  }
}

/** One branch for each base. Undefined when the base has been deleted since the run began. */
async function targetFor(run: Run, base: string, suffix: string): Promise<Target | undefined> {
  const { fixBranch, labels } = run.inputs;
  const api = await run.connect();
  const main = await defaultBranch(api, run.context);
  const branch = fixBranch + suffix + (base === main ? '' : `--${base}`);
  if (branch === main) {
    throw new Failure('The input `fix-branch` names the default branch. Give it one of its own.');
  }
  const commit = await tipOf(api, base);
  return commit === undefined ? undefined : { branch, base, commit, labels };
}

function withheld(name: string, { prefix }: Workspace, reason: string): Note {
  const project = prefix && ` for \`${prefix.slice(0, -1)}\``;
  return { level: 'warning', text: `There is no ${name}${project}. ${reason}` };
}
