import type { Place } from '../../files/documents/model.js';
import { toolRules } from '../../harnesses/common/skills.js';
import type { Harness } from '../../harnesses/harness.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Policy } from '../../model/policy.js';
import { settingsFor, type Skill, type ToolSetting } from '../../model/skill.js';

/** The prompts that one skill lets one harness skip. */
export interface Preapproval {
  skill: Skill;
  harness: Harness;
  /** Each as the harness spells it, with the setting that asks for it. */
  grants: { rule: string; setting: ToolSetting }[];
  at: Place;
}

/** The rules with which a skill takes tools away from a harness. */
export function restrictions(skill: Skill, { id, skills: { tools } }: Harness): string[] {
  return tools ? toolRules(tools, settingsFor(skill, id)).deny : [];
}

export function preapprovals({ skills, harnesses }: Policy): Preapproval[] {
  return harnesses.flatMap((id) => {
    const harness = HARNESS[id];
    const dialect = harness.skills.tools;
    if (!dialect) return [];

    return skills.flatMap((skill) => {
      const grants = settingsFor(skill, id).flatMap((setting) =>
        toolRules(dialect, [setting]).allow.map((rule) => ({ rule, setting })),
      );
      const at = skill.tools.block ?? grants[0]?.setting.at;
      return at && grants.length > 0 ? [{ skill, harness, grants, at }] : [];
    });
  });
}
