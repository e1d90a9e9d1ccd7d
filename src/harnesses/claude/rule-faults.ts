import { respelt, type RuleFault } from '../common/audit/model.js';
import { withoutBraces, type Permission } from '../common/rules/native-subject.js';
import type { HarnessFiles } from '../config-file.js';
import { mcpName } from './spelling.js';

/** Names that people carry over from other harnesses, or write in the wrong case. */
const TOOL_NAMES = new Map([
  ...['bash', 'shell', 'exec', 'run_shell_command'].map((name) => [name, 'Bash'] as const),
  ...['Read', 'Edit', 'Write', 'WebFetch', 'WebSearch'].map(
    (name) => [name.toLowerCase(), name] as const,
  ),
]);

/** Tools that accept a path and never consult it, with the tool whose path rules cover them. */
const GUARDED_BY = new Map([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
]);

/** `Bash(name:value)` is about one of the tool's other parameters. */
const PARAMETERS = ['run_in_background', 'timeout', 'description', 'dangerouslyDisableSandbox'];

/** `tmp`, `var` and `bin` are left out: projects have such folders, and git often ignores them. */
const SYSTEM_FOLDER =
  /^\/(etc|home|Users|root|usr|srv|opt|mnt|proc|sys|boot|Library|System|Volumes)(?:\/|$)/;

/** JSON has no comments, so people put them in the list. */
export function isRemark(rule: string): boolean {
  return /^\s*(?:\/\/|\/\*|#|--|==|_|$)/.test(rule);
}

export function ruleFault(
  { tool, content }: Permission,
  files: HarnessFiles,
): RuleFault | undefined {
  if (/^mcp(?:__|$)/i.test(tool)) return mcpFault(tool, content);

  const misnamed = toolNameFault({ tool, content });
  if (misnamed) return misnamed;
  if (content === undefined) return outlineFault(tool);
  if (content === '') return respelt('empty brackets make the rule invalid', tool);
  if (tool === 'Bash') return commandFault(content);

  const guardian = GUARDED_BY.get(tool);
  if (guardian) {
    const why = `a path is consulted only in \`Read\` and \`Edit\` rules`;
    return respelt(why, `${guardian}(${content})`);
  }
  return tool === 'Read' || tool === 'Edit' ? pathFault(tool, content, files) : undefined;
}

export function toolNameFault({ tool, content }: Permission): RuleFault | undefined {
  const name = TOOL_NAMES.get(tool.trim().toLowerCase()) ?? tool;
  if (name === tool) return undefined;
  const meant = content === undefined ? name : `${GUARDED_BY.get(name) ?? name}(${content})`;
  return respelt(`no tool is named \`${tool}\``, meant);
}

function outlineFault(rule: string): RuleFault | undefined {
  if (/^\w+\(/.test(rule)) {
    const meant = rule.includes(')') ? rule.slice(0, rule.lastIndexOf(')') + 1) : `${rule})`;
    return respelt('a rule has to end with its closing bracket', meant);
  }
  if (/^[\w*-]+$/.test(rule)) return undefined;
  const isPath = !rule.includes(' ') && /[./]/.test(rule);
  const meant = isPath ? `Read(${rule})` : `Bash(${rule.replace(/^Bash[ :]|[ :]?\*$/g, '')} *)`;
  return respelt('a rule starts with the name of a tool', meant);
}

function mcpFault(tool: string, content: string | undefined): RuleFault | undefined {
  const meant = /^mcp$/i.test(tool)
    ? `mcp__${mcpName((content ?? '*').replace(':', '__'))}`
    : `mcp__${mcpName(tool.slice('mcp__'.length))}`;
  if (content !== undefined) return respelt('an MCP rule takes no brackets', meant);
  if (meant === tool) return undefined;
  return respelt("a tool's name starts with `mcp__`, and has `_` for each dot or space", meant);
}

function commandFault(pattern: string): RuleFault | undefined {
  const isPrefix = pattern.endsWith(':*');
  const text = isPrefix ? pattern.slice(0, -2) : pattern;

  if (text.includes('*') && /[|;>]|&&/.test(text) && !/["'\\]/.test(text)) return chainFault(text);
  if (isPrefix && text.endsWith(' ')) {
    return respelt('the space before `:*` becomes part of the command', `Bash(${text}*)`);
  }
  if (isPrefix && /(?<!\\)\*/.test(text)) {
    const meant = text.replaceAll(':*', ' *');
    return respelt(
      'before a closing `:*`, another `*` is literal',
      `Bash(${meant.replace(/([^*])$/, '$1*')})`,
    );
  }

  const [, program, rest] = /^([\w.-]{2,}):(.+)$/s.exec(text) ?? [];
  if (program === undefined || PARAMETERS.includes(program)) return undefined;
  const meant = `${program === 'command' ? '' : `${program} `}${rest}${isPrefix ? ' *' : ''}`;
  return respelt('a colon is literal, except in a closing `:*`', `Bash(${meant})`);
}

function chainFault(pattern: string): RuleFault {
  if (!/[|;]|&&/.test(pattern)) {
    return {
      why: 'a redirection is taken off a command before a pattern with `*` is tried',
      repair: 'Name the file in an `Edit(…)` rule, which covers redirections.',
    };
  }
  const last = pattern.split(/[|;&]/).at(-1)?.trim() || '…';
  return {
    why: 'a pattern with `*` is tried on each command of a pipeline or chain, never on the whole',
    repair: `Name one of the commands, as in \`Bash(${last})\`.`,
  };
}

function pathFault(tool: string, path: string, files: HarnessFiles): RuleFault | undefined {
  const instead = (why: string, ...paths: string[]): RuleFault =>
    respelt(why, ...paths.map((meant) => `${tool}(${meant})`));

  const home = /^(?:\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\])/.exec(path)?.[0];
  if (home) return instead('a variable is not expanded', `~${path.slice(home.length)}`);

  const choices = withoutBraces(path);
  if (choices) return instead('braces are not expanded', ...choices);

  // Routes such as `app/[id]/` are named so, and only the file system can tell one from a class.
  const bracketed = /^(?:\.?\/)?([^*?\\]*\[[^/]*\][^/*]*)/.exec(path)?.[1];
  if (bracketed && files.exists(bracketed)) {
    return instead('square brackets match one character', path.replace(/[[\]]/g, '\\$&'));
  }

  const folder = SYSTEM_FOLDER.exec(path)?.[1];
  if (folder && !files.exists(folder)) {
    return instead("one leading slash means the project's root, not the file system's", `/${path}`);
  }
  if (!/^[A-Z]:/i.test(path) && /\w\\\w/.test(path)) {
    return instead('a backslash does not separate folders', path.replaceAll('\\', '/'));
  }
  return undefined;
}
