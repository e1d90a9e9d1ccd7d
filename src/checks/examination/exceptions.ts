import { staleAcceptances } from '../accept-stale.js';
import type { Acceptance } from '../../model/policy.js';
import { acceptanceFinder, isExpired } from './acceptance.js';
import { placeOf, raisedAs, type Raised } from './findings.js';
import type { Project } from '../../plan/project/model.js';

export interface Judged extends Raised {
  /** The `[[accept]]` in force that covers it. */
  exception?: Acceptance;
  /** The base has the same finding. */
  inBase?: true;
}

/** The drafts with their exceptions, and then one for each exception that is stale. */
export function withExceptions(project: Project, drafts: Raised[]): Judged[] {
  const { workspace, policy, today } = project;
  const find = acceptanceFinder(policy.acceptances);
  const used = new Set<Acceptance>();

  const judged = drafts.map((draft): Judged => {
    if (draft.inexcusable) return draft;
    const { file } = placeOf(project, draft);
    const selecting = find({
      ...draft,
      files: [draft.at.file, file, workspace.realPath(file) ?? file],
    });
    for (const acceptance of selecting) used.add(acceptance);
    return { ...draft, exception: selecting.find((acceptance) => !isExpired(acceptance, today)) };
  });

  return [...judged, ...raisedAs('accept-stale', staleAcceptances(project, used))];
}
