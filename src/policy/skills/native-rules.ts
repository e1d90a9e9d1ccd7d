import { toolAndContent } from '../../harnesses/common/rules/native-subject.js';
import type { ToolFamily, ToolSetting } from '../../model/skill.js';

const FAMILIES = new Map<string, ToolFamily>([
  ['Read', 'read'],
  ['Grep', 'search'],
  ['Glob', 'search'],
  ['Write', 'write'],
  ['Edit', 'write'],
  ['Bash', 'shell'],
]);

/** The rules in a text such as `Read, Bash(git log *) Grep`. */
export function splitRules(text: string): string[] {
  return text.match(/(?:\([^)]*\)?|[^\s,(])+/g) ?? [];
}

/** What a native rule is about. Skillset reads every provider's rules by these tool names. */
export function scopeOfRule(rule: string): Pick<ToolSetting, 'family' | 'server' | 'pattern'> {
  const { tool, content } = toolAndContent(rule);
  if (!tool.startsWith('mcp__')) return { family: FAMILIES.get(tool), pattern: content };

  const [, server, ...rest] = tool.split('__');
  return {
    family: 'mcp',
    server: server === '*' ? undefined : server,
    pattern: rest.join('__') || undefined,
  };
}
