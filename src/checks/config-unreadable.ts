import type { Problem } from '../files/documents/model.js';
import { hasOverlongFrontmatter, MAX_FRONTMATTER } from '../files/documents/frontmatter/read.js';
import { splitBom } from '../files/documents/parse.js';
import { textIn } from '../files/workspace/workspace.js';
import { skillFileOf } from '../model/skill.js';
import { whyUnlisted } from '../policy/skills/unlisted.js';
import type { Project } from '../plan/project/model.js';
import { auditDrafts } from './audit/context.js';
import { faultyFiles } from './examination/faulty-files.js';
import type { Check, Draft } from './check.js';

export const configUnreadable: Check = {
  severity: 'error',
  summary: 'An agent would reject this file, or silently ignore it.',
  help: `Every rule in such a file is lost, often without a word. Each file is judged by the parser of the agent that reads it: a comment is fine in Gemini CLI's settings, and makes Claude Code ignore its own.

Repair the line by hand. \`sync\` never rewrites a file that does not parse.

A skill that an agent would leave out of its list, over its frontmatter, is a warning.`,
  run(project) {
    const drafts: Draft[] = [
      ...unreadableDrafts(project, 'all'),
      ...auditDrafts(project, ({ audit, context }) => audit.missingFiles?.(context)),
      ...unlistedSkills(project),
    ];
    const reported = new Set(drafts.map(({ at }) => at.file));
    return [...drafts, ...overlongFrontmatter(project).filter(({ at }) => !reported.has(at.file))];
  },
};

/** Elsewhere frontmatter that does not parse is forgiven, as agents forgive it. This was never looked at. */
function overlongFrontmatter({ workspace, policy, setups }: Project): Draft[] {
  const loaded = setups.flatMap(({ files }) => files.all);
  const files = [
    ...policy.skills.map(skillFileOf),
    ...loaded.flatMap(({ path, spec }) => (spec.format === 'frontmatter' ? path : [])),
  ];
  return [...new Set(files)].flatMap((file): Draft | [] => {
    if (!hasOverlongFrontmatter(splitBom(textIn(workspace, file) ?? '')[1])) return [];
    return {
      at: { file },
      severity: 'warning',
      since: '1.1.0',
      message: `The frontmatter is longer than ${MAX_FRONTMATTER} characters, so checkrein has not checked it.`,
      repair: 'Move its long text into the body.',
    };
  });
}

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
