import type { Setup } from '../../plan/compile/model.js';
import { deadRule, type Flaw } from '../../harnesses/common/audit/model.js';
import { settingsFor, type Skill } from '../../model/skill.js';

/** Native rules that are meant to take a tool away, and match nothing. */
export function deadRestrictions(skill: Skill, { harness, files }: Setup): Flaw[] {
  const dialect = harness.skills.tools;
  if (!dialect) return [];
  return settingsFor(skill, harness.id).flatMap(({ effect, native, at }) =>
    effect === 'deny' && native ? deadRule(native, at, dialect.faultOf(native, files)) : [],
  );
}
