import { posix } from 'node:path';
import { itemsOf, valueAt } from '../../files/documents/value.js';
import { valueIn } from '../../files/workspace/document.js';
import { expandGlob, isGlob } from '../../files/workspace/glob.js';
import { textIn } from '../../files/workspace/workspace.js';
import { SHARED_FOLDER } from '../../model/policy.js';
import { SKILL_FILE } from '../../model/skill.js';
import type { Project } from '../../plan/project/model.js';
import { withSlashes } from '../../policy/paths.js';
import type { Draft } from '../check.js';

/** The patterns under `skills` that find no skill. A plain path that does is a mistake in the policy. */
export function idleSkillPatterns({ workspace, policy }: Project): Draft[] {
  const own = policy.sources.filter(
    (file) => file.endsWith('.toml') && !file.startsWith(SHARED_FOLDER),
  );
  return own.flatMap((file) => {
    if (!textIn(workspace, file)?.includes('skills')) return [];
    const patterns = itemsOf(valueAt(valueIn(workspace, file, 'toml'), ['skills']));

    return patterns.flatMap((pattern, index): Draft[] => {
      if (typeof pattern !== 'string' || !isGlob(pattern)) return [];
      const found = expandGlob(workspace, posix.join(posix.dirname(file), withSlashes(pattern)));
      if (found.some((path) => workspace.kind(`${path}/${SKILL_FILE}`) === 'file')) return [];
      return [
        {
          at: { file, path: ['skills', index] },
          message: `\`${pattern}\` matches no folder with a \`${SKILL_FILE}\`, so no agent gets a skill from it.`,
          repair: pattern.endsWith(`/${SKILL_FILE}`)
            ? `Write \`${posix.dirname(pattern)}\`.`
            : "Have it match each skill's folder, as `.agents/skills/*` does, or remove it.",
          since: '1.1.0',
        },
      ];
    });
  });
}
