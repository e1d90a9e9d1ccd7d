import { parsePathPattern } from '../../model/path-pattern.js';

/** A server or tool name as it appears in a rule. A rule with the raw name matches nothing. */
export function mcpName(name: string): string {
  return name.replace(/[^\w*-]/g, '_');
}

export function commandRule(words: string[], exact: boolean): string {
  // The space before the star keeps `--force` from also matching `--force-with-lease`.
  return `Bash(${words.join(' ')}${exact ? '' : ' *'})`;
}

export function pathRule(kind: 'read' | 'edit', pattern: string): string {
  const { base, segments } = parsePathPattern(pattern);
  // One leading slash anchors at the project's root, where no later `!` rule can cancel it.
  const root = base === 'home' ? '~/' : '/';
  const path = segments.join('/').replace(/[[\]]/g, '\\$&');
  return `${kind === 'read' ? 'Read' : 'Edit'}(${root}${path})`;
}

/** One spelling for the rules that Claude Code reads alike. */
export function normalise(rule: string): string {
  const [, tool, content = ''] = /^(Bash|Read|Edit)\((.+)\)$/s.exec(rule) ?? [];
  if (tool === 'Bash') return `Bash(${content.replace(/:\*$/, ' *')})`;
  if (tool) return `${tool}(${anchored(content)})`;
  return rule.startsWith('mcp__') && rule.split('__').length === 2 ? `${rule}__*` : rule;
}

/** Whether a path rule is relative to the project's root, the home folder or the file system. */
export function isAnchored(rule: string): boolean {
  return /^\w+\(~?\//.test(rule);
}

function anchored(path: string): string {
  // A folder's rule covers all beneath it, however the ending is spelt.
  const contents = path.replace(/\/\*?$/, '/**');
  if (/^~?\//.test(path) || path.startsWith('!')) return contents;

  const relative = contents.replace(/^\.\//, '');
  const isOneName = !relative.replace(/\/\*\*$/, '').includes('/');
  return isOneName && !relative.startsWith('**') ? `/**/${relative}` : `/${relative}`;
}
