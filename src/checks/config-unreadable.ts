import type { Problem } from '../files/documents/model.js';
import { whyUnlisted } from '../policy/skills/unlisted.js';
import type { Project } from '../plan/project/model.js';
import { auditDrafts } from './audit/context.js';
import { faultyFiles } from './examination/faulty-files.js';
import type { Check, Draft } from './check.js';

export const configUnreadable: Check = {
  severity: 'error',
  summary: 'A harness would reject this file, or silently ignore it.',
  help: `Every rule in such a file is lost, often without a word. Each file is judged by the parser of the harness that reads it: a comment is fine in Gemini CLI's settings, and makes Claude Code ignore its own.

Repair the line by hand. \`sync\` never rewrites a file that does not parse.

A skill that a harness would leave out of its list, over its frontmatter, is a warning.`,
  run: (project) => [
    ...unreadableDrafts(project, 'all'),
    ...auditDrafts(project, ({ audit, context }) => audit.missingFiles?.(context)),
    ...unlistedSkills(project),
  ],
};

/** No rule is lost with a skill, so this alone does not fail a check. */
function unlistedSkills({ workspace, policy, setups }: Project): Draft[] {
  const listed = setups.filter(({ active }) => active);
  return policy.skills.flatMap((skill) =>
    listed.flatMap(({ harness }): Draft[] => {
      const problem = whyUnlisted(workspace, skill, harness);
      return problem ? [{ ...problem, harness: harness.id, severity: 'warning' }] : [];
    }),
  );
}

/** `blocking` keeps to the problems over which `sync` refuses. */
export function unreadableDrafts(project: Project, which: 'all' | 'blocking'): Draft[] {
  const inFiles = faultyFiles(project).flatMap(
    ({ harness, spec, syntaxProblems, contentProblems }) => {
      if (which === 'blocking' && spec.personal) return [];
      const problems = which === 'all' ? [...syntaxProblems, ...contentProblems] : syntaxProblems;
      return problems.map((problem) => ({ ...problem, harness }));
    },
  );

  // An obstacle is often the same fault, met a second time.
  const key = ({ at }: Problem): string => JSON.stringify([at.file, at.path, at.position]);
  const reported = new Set(inFiles.map(key));
  return [...inFiles, ...project.plan.obstacles.filter((obstacle) => !reported.has(key(obstacle)))];
}
