import { staleAcceptances } from '../accept-stale.js';
import type { Acceptance } from '../../model/policy.js';
import { acceptanceFinder, isExpired } from './acceptance.js';
import { placeOf, reportedAs, type UnlocatedFinding } from './findings.js';
import type { Project } from '../../plan/project/model.js';

/** The drafts with their acceptances, and then one for each acceptance that is stale. */
export function withAcceptances(project: Project, drafts: UnlocatedFinding[]): UnlocatedFinding[] {
  const { workspace, policy, today } = project;
  const find = acceptanceFinder(policy.acceptances);
  const used = new Set<Acceptance>();

  const marked = drafts.map((draft): UnlocatedFinding => {
    if (draft.inexcusable) return draft;
    const { file } = placeOf(project, draft);
    const selecting = find({
      ...draft,
      files: [draft.at.file, file, workspace.realPath(file) ?? file],
    });
    for (const acceptance of selecting) used.add(acceptance);
    return { ...draft, acceptance: selecting.find((acceptance) => !isExpired(acceptance, today)) };
  });

  return [...marked, ...reportedAs('accept-stale', staleAcceptances(project, used))];
}
