import type { Problem } from '../../files/documents/model.js';
import { valueAt } from '../../files/documents/value.js';
import type { SkillNeed } from '../../harnesses/common/skills.js';
import type { Harness } from '../../harnesses/harness.js';
import { readDocument } from '../../files/workspace/document.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { frontmatterOf } from './frontmatter.js';
import { skillFileOf, type Skill } from '../../model/skill.js';

/** Why a harness would leave a skill out of its list, wherever it lies. */
export function whyUnlisted(
  workspace: Workspace,
  skill: Skill,
  harness: Harness,
): Problem | undefined {
  const file = skillFileOf(skill);
  const [fault] = (harness.skills.needs ?? []).flatMap(
    (need) => faultOf(workspace, file, need) ?? [],
  );
  return (
    fault && {
      ...fault,
      message: `${harness.name} does not list the skill \`${skill.name}\`. ${fault.message}`,
    }
  );
}

function faultOf(workspace: Workspace, file: string, need: SkillNeed): Problem | undefined {
  const text = workspace.text(file);
  if (text.status !== 'read') return undefined;
  const frontmatter = frontmatterOf(text.content);
  const at = { file };

  if (need === 'no BOM') {
    if (!text.content.startsWith('\uFEFF')) return undefined;
    return {
      at,
      message: 'The file starts with a byte order mark.',
      repair: 'Save it as UTF-8 without one.',
    };
  }
  if (frontmatter === '') {
    return {
      at,
      message: 'The file has no frontmatter.',
      repair: 'Open it with a `name` and a `description`, between two lines of `---`.',
    };
  }
  if (need === 'frontmatter') return undefined;
  // This also finds a key in frontmatter that is not quite YAML, as these harnesses do.
  if (need !== 'strict YAML' && new RegExp(`^${need}:[ \\t]*[^\\s#]`, 'm').test(frontmatter)) {
    return undefined;
  }

  const read = readDocument(workspace, file, 'frontmatter');
  if (read.status !== 'read') return read.status === 'refused' ? read.problem : undefined;
  if (need === 'strict YAML' || valueAt(read.content.value, [need])) return undefined;
  return { at, message: `Its frontmatter has no \`${need}\`.`, repair: 'Add one.' };
}
