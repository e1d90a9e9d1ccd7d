import type { Table } from '../../files/documents/value.js';
import type { ToolSetting } from '../../model/skill.js';
import type { HarnessFiles } from '../config-file.js';
import type { RuleFault } from './audit/model.js';

/** The folder that most agents have agreed on. */
export const SHARED_SKILLS = '.agents/skills';

/** Where a harness looks for skills, and what it makes of them. */
export interface SkillDialect {
  /** Each holds one folder for every skill. A copy goes in the first. */
  folders: [string, ...string[]];
  /** True when it also finds a skill that lies deeper in one of them. */
  nested?: boolean;
  /** False when, started in a subfolder, it does not find the skills at the project's root. */
  looksUpward: boolean;
  /** True when it passes over a SKILL.md that is itself a link. A linked folder is another matter. */
  skipsLinkedFile?: boolean;
  /** What a SKILL.md must have, or it leaves the skill out without a word. */
  needs?: SkillNeed[];
  /** Absent when a `tools:` block is only metadata to it. */
  tools?: ToolDialect;
}

export type SkillNeed = 'name' | 'description' | 'frontmatter' | 'strict YAML' | 'no BOM';

export interface ToolDialect {
  /** What enforces the block, in a few words. */
  mechanism: string;
  /** The harness's own rules for one setting. */
  spell(setting: ToolSetting): string[];
  /** The frontmatter of its copy, given the source's and the rules that the settings come to. */
  frontmatter(source: Table, rules: ToolRules): Table;
  /** Why a native rule can never match. */
  faultOf(rule: string, files: HarnessFiles): RuleFault | undefined;
  /** What these settings leave open. */
  caveats(settings: ToolSetting[]): string[];
}

export type ToolRules = Record<ToolSetting['effect'], string[]>;

export function toolRules(dialect: ToolDialect, settings: ToolSetting[]): ToolRules {
  const spelt = (wanted: ToolSetting['effect']): string[] => [
    ...new Set(settings.flatMap((one) => (one.effect === wanted ? dialect.spell(one) : []))),
  ];
  return { allow: spelt('allow'), deny: spelt('deny') };
}
