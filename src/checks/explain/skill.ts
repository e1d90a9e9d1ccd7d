import { Failure } from '../../lib/failure.js';
import { someOf } from '../../lib/text/wording.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Evidence } from '../../model/report.js';
import {
  INDEX_SKILL,
  settingsFor,
  skillFileOf,
  type Skill,
  type ToolSetting,
} from '../../model/skill.js';
import { toolRules } from '../../harnesses/common/skills.js';
import { evidenceFor } from '../../harnesses/evidence.js';
import type { Harness } from '../../harnesses/harness.js';
import { HARNESS } from '../../harnesses/registry.js';
import { skillPlacer, type Placement } from '../../policy/skills/placement.js';
import { whyUnlisted } from '../../policy/skills/unlisted.js';
import { flatName } from '../../policy/tuff/skills.js';
import type { Project } from '../../plan/project/model.js';
import { deadRestrictions } from '../rule-dead.js';
import { masked } from './explanation.js';

export interface SkillInHarness {
  harness: HarnessId;
  /** Where this harness finds the skill, once it is synced. */
  folder: string;
  status: 'in place' | 'drifted' | 'unlisted';
  /** What becomes of the skill's settings. `none` when it has none for this harness. */
  tools: 'enforced' | 'metadata-only' | 'none';
  mechanism?: string;
  /** In the harness's own spelling where they are enforced, and otherwise as the skill has them. */
  allowed: string[];
  disallowed: string[];
  caveat: string;
  evidence: Evidence;
}

/** The result of `explain --skill`, exactly as `--format json` prints it. */
export interface SkillExplanation {
  version: 1;
  skill: { name: string; file: string };
  harnesses: SkillInHarness[];
}

export function explainSkill(project: Project, id: string): SkillExplanation {
  const { workspace, policy } = project;
  const name = flatName(id);
  const skill = policy.skills.find((one) => one.name === name);
  const names = [
    ...policy.skills.map((one) => one.name),
    ...(policy.indexSkill ? [INDEX_SKILL] : []),
  ];
  if (!names.includes(name)) {
    const known = names.length > 0 ? `It has ${someOf(names)}.` : 'List its folder in `skills`.';
    throw new Failure(`The policy has no skill of that name. ${known}`);
  }

  const listed = policy.harnesses.map((harness) => HARNESS[harness]);
  const placements = skillPlacer(workspace, listed)(skill ?? { name });
  return masked({
    version: 1,
    skill: { name, file: workspace.prefix + (skill ? skillFileOf(skill) : policy.file) },
    harnesses: placements.map((placement) => inHarness(project, name, skill, placement)),
  });
}

function inHarness(
  { workspace, plan, setups }: Project,
  name: string,
  skill: Skill | undefined,
  { harness, folder }: Placement,
): SkillInHarness {
  const settings = skill ? settingsFor(skill, harness.id) : [];
  const unlisted = skill && whyUnlisted(workspace, skill, harness);
  const drift = plan.drift.find(
    (one) => one.kind === 'skill' && one.name === name && one.harness === harness.id,
  );
  const { caveats, ...tools } = toolsIn(harness, settings);
  const fault =
    unlisted?.message ??
    (drift &&
      `None of this can be relied on until ${workspace.prefix}${drift.at.file} is repaired: see \`checkrein check\`.`);

  const setup = setups.find((one) => one.harness.id === harness.id);
  const dead = skill && setup ? deadRestrictions(skill, setup).map(({ message }) => message) : [];

  const cells = ['skill listed', ...(tools.tools === 'enforced' ? ['skill tools'] : [])];
  const inPlace = drift ? 'drifted' : 'in place';
  return {
    harness: harness.id,
    folder: workspace.prefix + folder,
    status: unlisted ? 'unlisted' : inPlace,
    ...tools,
    caveat: [...(fault ? [fault] : []), ...dead, ...caveats].join(' '),
    evidence: evidenceFor(harness.id, cells).evidence,
  };
}

type ToolsPart = Pick<SkillInHarness, 'tools' | 'mechanism' | 'allowed' | 'disallowed'> & {
  caveats: string[];
};

function toolsIn(harness: Harness, settings: ToolSetting[]): ToolsPart {
  if (settings.length === 0) return { tools: 'none', allowed: [], disallowed: [], caveats: [] };

  const dialect = harness.skills.tools;
  if (dialect) {
    const { allow: allowed, deny: disallowed } = toolRules(dialect, settings);
    const { mechanism } = dialect;
    return {
      tools: 'enforced',
      mechanism,
      allowed,
      disallowed,
      caveats: dialect.caveats(settings),
    };
  }
  const labels = (effect: ToolSetting['effect']): string[] =>
    settings.filter((setting) => setting.effect === effect).map(labelOf);
  return {
    tools: 'metadata-only',
    allowed: labels('allow'),
    disallowed: labels('deny'),
    caveats: ['Nothing is enforced: the agent keeps all its tools and prompts.'],
  };
}

function labelOf({ native, family, server, pattern }: ToolSetting): string {
  return native ?? [family, server, pattern].filter(Boolean).join(' ');
}
