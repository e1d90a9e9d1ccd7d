import {
  examine,
  type Examination,
  type ExamineOptions,
} from '../../checks/examination/examine.js';
import type { Comparison } from '../../checks/comparison/compare.js';
import { once } from '../../lib/collections/remembered.js';
import { isWidening } from '../../model/findings.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { counted } from '../../lib/text/plural.js';
import { reasonOf } from './api/failure.js';
import { baseCommit } from './base.js';
import { asCommitted } from './committed.js';
import type { Note } from './note.js';
import type { Run } from './run.js';

export interface Judgement {
  examinations: Examination[];
  /** The commit that they were compared with. */
  base: string | undefined;
  notes: Note[];
}

type BaseCommit =
  { commit: string } | { commit?: never; unavailable: string; repair: string } | undefined;

const BASE_REPAIR =
  'Run again with a `github-token` that has `contents: read`, or check out with `fetch-depth: 0`.';
const PAYLOAD_REPAIR = 'Set GITHUB_EVENT_PATH to a payload as GitHub sends it.';

/** Examines every project, and writes nothing. */
export async function judge(run: Run): Promise<Judgement> {
  const { inputs, context, checkout } = run;
  const probing = inputs.probe && context.event.kind === 'branch' && context.event.trusted;
  const base = await findBase(run);
  const examinations: Examination[] = [];
  const uncommitted: string[] = [];
  const approval = once(async () => (await import('./approval.js')).findApproval(run));
  const approvalNotes = new Set<Note>();
  const approved = async (found: Comparison | undefined): Promise<string | undefined> => {
    if (inputs.approvers.length === 0 || !found?.drafts.some(isWidening)) return undefined;
    const answer = await approval();
    approvalNotes.add(answer.note);
    return answer.approval;
  };

  for (const folder of checkout.projects) {
    const judged = await asCommitted(checkout, folder, async (workspace) => {
      const project = openProject(workspace);
      const found = await compared(run, project, base);
      return examine(project, {
        ...optionsOf(run),
        comparison: found,
        approval: await approved(found),
      });
    });
    uncommitted.push(...judged.uncommitted);
    examinations.push(
      probing ? await probed(run, judged.result.project, folder.directory) : judged.result,
    );
  }

  const notes = [
    ...(uncommitted.length > 0 ? [uncommittedNote(uncommitted)] : []),
    ...approvalNotes,
  ];
  if (inputs.probe && !probing) {
    const text = 'No server was probed, because a proposed change could name any command to run.';
    notes.push({ level: 'info', text });
  }
  return { examinations, base: base?.commit, notes };
}

function optionsOf({ inputs, context: { event }, origins }: Run): ExamineOptions {
  const { strict, failOn, onlyNew, required } = inputs;
  const lookForUpdates = event.kind === 'branch' && (event.scan || inputs.update);
  return { strict, failOn, onlyNew, required, origins, lookForUpdates };
}

async function findBase({ context: { event }, checkout, connect }: Run): Promise<BaseCommit> {
  if (event.kind === 'branch') return undefined;
  if (event.kind === 'unknown-change') {
    return { unavailable: "The event's payload names no base commit.", repair: PAYLOAD_REPAIR };
  }
  return baseCommit(event, checkout.root, connect).then((commit) => ({ commit }), unavailable);
}

async function compared(
  { history }: Run,
  project: Project,
  base: BaseCommit,
): Promise<Comparison | undefined> {
  if (!base) return undefined;
  const { compareWithBase } = await import('../../checks/comparison/compare.js');
  if (base.commit === undefined) return compareWithBase(project, base);
  try {
    return await history.read(base.commit, (open) =>
      compareWithBase(project, { workspace: open(project.workspace.prefix) }),
    );
  } catch (error) {
    return compareWithBase(project, unavailable(error));
  }
}

function unavailable(error: unknown): { unavailable: string; repair: string } {
  return { unavailable: reasonOf(error), repair: BASE_REPAIR };
}

async function probed(run: Run, project: Project, directory: string): Promise<Examination> {
  const { probe } = await import('./probe.js');
  return examine(project, { ...optionsOf(run), drafts: await probe(run, project, directory) });
}

function uncommittedNote([first, ...others]: string[]): Note {
  const files = `\`${first}\`${others.length > 0 ? ` and ${counted(others.length, 'other file')}` : ''}`;
  const text = `An earlier step changed ${files}. The verdict is on the files as committed.`;
  return { level: 'warning', text };
}
