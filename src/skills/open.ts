import type { Problem } from '../documents/model.js';
import type { SourceFile } from '../policy/checkrein-file.js';
import type { Contents } from '../policy/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { contradictions } from './contradictions.js';
import { skillFileLister } from './files.js';
import { readSkillTools } from './frontmatter.js';
import { INDEX_SKILL, skillFileOf, type Skill, type SkillSource } from './model.js';

/** Reads what the policy's skills hold. */
export function openSkills(contents: Contents, workspace: Workspace, problems: Problem[]): Skill[] {
  const filesOf = skillFileLister(workspace, problems);
  const skills = contents.skills.map((source): Skill => {
    if (source.name === INDEX_SKILL) {
      const message = `\`${INDEX_SKILL}\` is the name of the skill that \`index_skill\` generates.`;
      problems.push({ at: source.origin, message, repair: 'Rename this skill.' });
    }
    const tools = readSkillTools(workspace, skillFileOf(source), problems);
    return { ...source, files: filesOf(source), tools };
  });

  for (const problem of contradictions(skills, contents.rules)) problems.push(problem);
  return skills;
}

/**
 * A pattern such as `.agents/skills/*` also finds the copies that `sync` has put there. They are
 * not sources, unless the one pattern finds nothing else: then the team has moved its skills there.
 */
export function withoutCopies(
  files: SourceFile[],
  workspace: Workspace,
  written: string[],
): SourceFile[] {
  const matched = files.flatMap(({ skills = [] }) => skills.filter((skill) => skill.matched));
  if (matched.length === 0) return files;

  const ours = new Set(written);
  const isOurs = (skill: SkillSource): boolean =>
    ours.has(workspace.realPath(skillFileOf(skill)) ?? '');
  const hasMoved = files.every(({ skills = [] }) =>
    skills.every((skill) => skill.matched === 'alone' && isOurs(skill)),
  );
  const copies = new Set(
    matched.filter((skill) => skill.name === INDEX_SKILL || (!hasMoved && isOurs(skill))),
  );
  return files.map((file) => ({
    ...file,
    skills: file.skills?.filter((skill) => !copies.has(skill)),
  }));
}
