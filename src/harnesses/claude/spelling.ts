import { parsePathPattern } from '../../model/path-pattern.js';
import type { Subject, ToolName } from '../../model/subject.js';
import type { Permission } from '../common/rules/native-subject.js';
import { commandTexts } from '../common/rules/support.js';

export const BUILT_IN_TOOLS: Record<ToolName, string> = {
  web_search: 'WebSearch',
  web_fetch: 'WebFetch',
  subagent: 'Agent',
};

const PATH_STARTS = { project: '/', home: '~/', disk: '//' };

/** A server or tool name as it appears in a rule. A rule with the raw name matches nothing. */
export function mcpName(name: string): string {
  return name.replace(/[^\w*-]/g, '_');
}

export function mcpRule(server: string, tool: string): string {
  return `mcp__${mcpName(server)}__${mcpName(tool)}`;
}

export function commandRules(subject: Subject<'command'>): string[] {
  // The space before the star keeps `--force` from also matching `--force-with-lease`.
  return commandTexts(subject).map(
    (command) => `Bash(${command}${subject.exact || command.endsWith('*') ? '' : ' *'})`,
  );
}

export function pathRules(tool: 'Read' | 'Edit', patterns: string[]): string[] {
  return patterns.map(parsePathPattern).map(({ base, segments }) => {
    // One leading slash anchors at the project's root, where no later `!` rule can cancel it.
    return `${tool}(${PATH_STARTS[base]}${segments.join('/').replace(/[[\]]/g, '\\$&')})`;
  });
}

/** The content of a `Read` or `Edit` rule, which is a line of a .gitignore behind an anchor. */
export interface PathLine {
  /** The file system, the home folder, the project's root, or none. */
  anchor: '//' | '~/' | '/' | '';
  /** It takes its path back from the unanchored rules above it in its list. */
  negates: boolean;
  glob: string;
}

export function pathLineOf({ tool, content }: Permission): PathLine | undefined {
  if ((tool !== 'Read' && tool !== 'Edit') || !content) return undefined;
  const anchor = ANCHORS.find((start) => content.startsWith(start));
  if (anchor) return { anchor, negates: false, glob: content.slice(anchor.length) };

  const line = content.replace(/^\.\//, '');
  const negates = line.startsWith('!');
  return { anchor: '', negates, glob: negates ? line.slice(1) : line };
}

const ANCHORS = ['//', '~/', '/'] as const;

/** One spelling for the rules that Claude Code reads alike. */
export function normalSpelling(rule: Permission): string {
  const { tool, content } = rule;
  if (content !== undefined) return `${tool}(${normalContent(rule)})`;
  if (tool === 'Task') return BUILT_IN_TOOLS.subagent;
  return tool.startsWith('mcp__') && tool.split('__').length === 2 ? `${tool}__*` : tool;
}

export function normalContent(rule: Permission): string {
  const { tool, content = '*' } = rule;
  const line = pathLineOf(rule);
  if (!line) return tool === 'Bash' ? content.replace(/:\*$/, ' *') : content;

  // A folder's rule covers all beneath it, however the ending is spelt.
  const contents = content.replace(/\/\*?$/, '/**');
  if (line.anchor || line.negates) return contents;

  const relative = contents.replace(/^\.\//, '');
  const isOneName = !relative.replace(/\/\*\*$/, '').includes('/');
  return isOneName && !relative.startsWith('**') ? `/**/${relative}` : `/${relative}`;
}
