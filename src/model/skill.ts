import type { Place } from '../files/documents/model.js';
import type { HarnessId } from './harness-ids.js';

export const SKILL_FILE = 'SKILL.md';

export const INDEX_SKILL = 'checkrein-index';

/** A file that is installed with a skill, a tool or a hook. */
export interface CarriedFile {
  /** From the folder that it is installed in. */
  path: string;
  /** From the project's root. */
  source: string;
}

/** A skill as a source file names it. */
export interface SkillSource {
  name: string;
  /** The folder that holds its SKILL.md. */
  folder: string;
  origin: Place;
  /** Only when a manifest lists them. Otherwise the skill is all that its folder holds. */
  files?: CarriedFile[];
  /** A pattern found it: the only item of its list, or one of several. It may be a copy of ours. */
  matched?: 'alone' | 'among others';
}

export interface Skill extends SkillSource {
  files: CarriedFile[];
  tools: SkillTools;
}

export const TOOL_FAMILIES = ['read', 'search', 'write', 'shell', 'mcp'] as const;

export type ToolFamily = (typeof TOOL_FAMILIES)[number];

/** One thing that a skill says about tools: `allow` skips the prompt, and `deny` takes them away. */
export interface ToolSetting {
  effect: 'allow' | 'deny';
  /** Absent for a native rule about some other tool. */
  family?: ToolFamily;
  /** Absent when it is about every server. */
  server?: string;
  /** The commands, paths or MCP tools that it is about. Absent when it is about them all. */
  pattern?: string;
  /** For a rule in a harness's own spelling: that spelling. */
  native?: string;
  at: Place;
}

/** The harnesses that a `tools:` block can have a part for. */
export const PROVIDERS = ['claude', 'codex', 'cursor'] as const satisfies HarnessId[];

export interface SkillTools {
  /** Where the frontmatter has `tools` or `allowed_tools`, which no harness reads as it is. */
  block?: Place;
  /** What holds for a harness with no part of its own. */
  portable: ToolSetting[];
  /** For each provider: the same with its part laid over, and its native rules. */
  resolved: Partial<Record<HarnessId, ToolSetting[]>>;
}

export function settingsFor({ tools }: Skill, harness: HarnessId): ToolSetting[] {
  return tools.resolved[harness] ?? tools.portable;
}

export function skillFileOf({ folder }: Pick<SkillSource, 'folder'>): string {
  return `${folder}/${SKILL_FILE}`;
}

/** A program that a Tuff manifest describes. Its MCP entry, if any, is one of the servers. */
export interface Tool {
  name: string;
  files: CarriedFile[];
  origin: Place;
}

/** One copy serves every harness, since some of them share the file that names it. */
export function toolFolder(name: string): string {
  return `.agents/tools/${name}`;
}
