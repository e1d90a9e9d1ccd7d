import { tableOf } from '../../files/documents/value.js';
import type { ToolFamily, ToolSetting } from '../../model/skill.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import type { SkillDialect } from '../common/skills.js';
import { isRemark, ruleFault } from './rule-faults.js';
import { mcpName } from './spelling.js';

const TOOLS: Partial<Record<ToolFamily, string[]>> = {
  read: ['Read'],
  search: ['Grep', 'Glob'],
  write: ['Write', 'Edit'],
  shell: ['Bash'],
};

export const skills: SkillDialect = {
  folders: ['.claude/skills'],
  looksUpward: true,
  tools: {
    mechanism: 'allowed-tools and disallowed-tools',
    spell,
    frontmatter: (source, { allow, deny }) =>
      tableOf(
        Object.entries({
          ...source,
          tools: undefined,
          allowed_tools: undefined,
          'allowed-tools': allow.length > 0 ? allow : undefined,
          'disallowed-tools': deny.length > 0 ? deny : undefined,
        }),
      ),
    faultOf: (rule, files) => (isRemark(rule) ? undefined : ruleFault(toolAndContent(rule), files)),
    caveats,
  },
};

function spell({ family, server = '*', pattern, native }: ToolSetting): string[] {
  if (native !== undefined || family === undefined) return native ? [native] : [];
  const names = TOOLS[family];
  if (names) return names.map((name) => (pattern ? `${name}(${pattern})` : name));
  return [['mcp', server, ...(pattern ? [pattern] : [])].map(mcpName).join('__')];
}

function caveats(settings: ToolSetting[]): string[] {
  const removes = (wanted: ToolFamily): boolean =>
    settings.some(
      ({ effect, family, pattern }) => effect === 'deny' && family === wanted && !pattern,
    );
  const hasShell = !removes('shell');

  return [
    settings.some(({ effect }) => effect === 'allow') &&
      'Allowing only skips the prompt: other tools stay, and deny and ask rules still win.',
    removes('write') &&
      !settings.some(({ effect, native }) => effect === 'deny' && native === 'NotebookEdit') &&
      '`NotebookEdit` can still change a notebook: add it to `claude.deny`.',
    removes('write') && hasShell && 'A shell command can still write: add `shell: false`.',
    (removes('read') || removes('search')) && hasShell && 'A shell command can still read.',
  ].filter((caveat) => caveat !== false);
}
