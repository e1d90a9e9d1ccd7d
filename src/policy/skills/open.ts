import type { Problem } from '../../files/documents/model.js';
import { HARNESSES } from '../../harnesses/registry.js';
import type { Contents, Policy } from '../../model/policy.js';
import { isInside } from '../paths.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { contradictions } from './contradictions.js';
import { skillFileLister } from './files.js';
import { readSkillTools } from './frontmatter.js';
import { INDEX_SKILL, skillFileOf, type Skill } from '../../model/skill.js';

/** Reads what the policy's skills hold. */
export function openSkills(
  contents: Contents & Pick<Policy, 'folders'>,
  workspace: Workspace,
  problems: Problem[],
): Skill[] {
  const filesOf = skillFileLister(workspace, problems);
  const generated = [
    ...new Set(HARNESSES.flatMap(({ skills }) => skills.folders)),
    ...contents.folders,
  ];

  const skills = contents.skills.map((source): Skill => {
    if (source.name === INDEX_SKILL) {
      const message = `\`${INDEX_SKILL}\` is the name of the skill that \`index_skill\` generates.`;
      problems.push({ at: source.origin, message, repair: 'Rename this skill.' });
    }
    const real = workspace.realPath(source.folder) ?? source.folder;
    const held = source.files ? undefined : generated.find((folder) => isInside(folder, real));
    if (held) {
      const message = `The skill \`${source.name}\` holds ${held}, where checkrein writes, so each \`sync\` would copy its own output.`;
      problems.push({
        at: source.origin,
        message,
        repair: 'Move the skill to a folder of its own.',
      });
    }

    const tools = readSkillTools(workspace, skillFileOf(source), problems);
    return { ...source, files: filesOf(source), tools };
  });

  for (const problem of contradictions(skills, contents.rules)) problems.push(problem);
  return skills;
}
