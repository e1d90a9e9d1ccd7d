import { quoteExpression } from '../../lib/matching/expressions.js';
import type { Table } from '../../files/documents/value.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { hasWildcard } from '../../model/rule.js';
import type { PathKind, Subject } from '../../model/subject.js';
import { commandTexts } from '../common/rules/support.js';
import { SHELL_TOOL } from './files.js';

// Gemini CLI runs these expressions over a call's arguments as JSON, with a zero byte on both
// sides of each top-level key. It drops a rule in which a group is followed by a quantifier, so
// an optional part is written as an empty alternative.
const SEPARATOR = String.raw`[/\\]`;
const IN_NAME = String.raw`[^"/\\]`;
const ANY_FOLDERS = `(?:|[^"]*${SEPARATOR})`;
const ANY_CONTENTS = `(?:|${SEPARATOR}[^"]*)`;
const HOME = String.raw`(?:~|/root|[^"]*[/\\](?:home|Users)[/\\]+[^"/\\]+)[/\\]+`;

const FILE_TOOLS = { read: 'read_file', edit: ['write_file', 'replace'] };
const MAX_TOOL_NAME = 63;
export const MAX_EXPRESSION = 2048;

function literal(text: string): string {
  return quoteExpression(JSON.stringify(text).slice(1, -1));
}

export function commandMatches(subject: Subject<'command'>): Table[] {
  const commands = commandTexts(subject);
  if (subject.exact || commands.some(hasWildcard)) {
    const end = subject.exact ? String.raw`"\x00` : '[ "]';
    return commands.map((command) => ({
      toolName: SHELL_TOOL,
      commandRegex: command.split(' ').map(wordExpression).join(' ') + end,
    }));
  }
  const commandPrefix = commands.length === 1 ? commands.join('') : commands;
  return [{ toolName: SHELL_TOOL, commandPrefix }];
}

/** A `*` stays within its word, and at the start of one does not take an option. */
function wordExpression(word: string): string {
  const expression = word.split(/\*+/).map(literal).join('[^ "]*');
  return word.startsWith('*') ? `[^ "-]${expression}` : expression;
}

/** The path is seen as the model wrote it, relative or absolute, so any folders may lead it. */
export function pathMatch(kind: PathKind, pattern: string): Table {
  const { base, segments } = parsePathPattern(pattern);
  const names = base === 'home' || segments[0] === '**' ? segments : ['**', ...segments];
  const parts = names.map((name, index) => {
    const isLast = index === names.length - 1;
    if (name === '**') return isLast ? '[^"]*' : ANY_FOLDERS;
    return nameExpression(name) + (isLast ? ANY_CONTENTS : `${SEPARATOR}+`);
  });
  const path = (base === 'home' ? HOME : '') + parts.join('');
  return { toolName: FILE_TOOLS[kind], argsPattern: String.raw`\x00"file_path":"${path}"` };
}

function nameExpression(name: string): string {
  return name.replace(/[*?]|[^*?]+/g, (part) => {
    if (part === '*') return `${IN_NAME}*`;
    return part === '?' ? IN_NAME : literal(part);
  });
}

export function mcpToolName(server: string, tool: string): string {
  const name = `mcp_${server}_${tool}`.replace(/[^\w.:-]/g, '_');
  return name.length > MAX_TOOL_NAME ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}
