import { respelt, type RuleFault } from '../common/audit/model.js';
import { underscoredMcpSubject } from '../common/rules/native-subject.js';
import { SHELL_TOOL } from './files.js';
import type { PolicyRule } from './ruleset.js';
import { MAX_EXPRESSION } from './spelling.js';

const TOOL_NAMES = new Map([
  ...['bash', 'shell', 'shelltool'].map((name) => [name, SHELL_TOOL] as const),
  ['read', 'read_file'],
  ['write', 'write_file'],
  ['edit', 'replace'],
  ['edit_file', 'replace'],
]);

const FILE_TOOLS = ['read_file', 'write_file', 'replace'];

/** A fault that voids the whole rule. With a list of tools or commands, every item has to have one. */
export function ruleFault(rule: PolicyRule, servers: ReadonlySet<string>): RuleFault | undefined {
  const { tools, commandPrefixes, commandRegex, argsPattern, table } = rule;
  // The settings also know a built-in tool by the name of its class, such as `ShellTool`.
  const names = tools.map((tool) =>
    table || !tool.endsWith('Tool') ? toolFault(tool, servers) : undefined,
  );
  const byName = ofAll(names) ?? askFault(rule);
  if (byName) return byName;

  const isAboutCommand = commandPrefixes.length > 0 || commandRegex !== undefined;
  if (isAboutCommand && tools.every((tool) => FILE_TOOLS.includes(tool))) {
    return {
      why: `only \`${SHELL_TOOL}\` has a command`,
      repair: 'Match the path with `argsPattern`.',
    };
  }
  if (commandPrefixes.length > 0) return ofAll(commandPrefixes.map(prefixFault));
  if (commandRegex !== undefined) return expressionFault(commandRegex) ?? anchorFault(commandRegex);
  return argsPattern === undefined
    ? undefined
    : (expressionFault(argsPattern) ?? argumentsFault(argsPattern, tools));
}

function ofAll(faults: (RuleFault | undefined)[]): RuleFault | undefined {
  return faults.every(Boolean) ? faults[0] : undefined;
}

function toolFault(tool: string, servers: ReadonlySet<string>): RuleFault | undefined {
  const name = TOOL_NAMES.get(tool.toLowerCase());
  if (name) return respelt(`no tool is named \`${tool}\``, name);

  const mcp = underscoredMcpSubject(tool.replace(/^(?!mcp_)(?=.+__)/, 'mcp__'));
  if (mcp) {
    return respelt("an MCP tool's name has single underscores", `mcp_${mcp.server}_${mcp.tool}`);
  }
  if (tool.includes('(')) {
    return { why: '`toolName` is only a name', repair: 'Put the command in `commandPrefix`.' };
  }
  if (!tool.includes('*') || tool === '*' || tool === 'mcp_*') return undefined;

  // `mcp_a_b_*` is about a server `a_b`, which may be one of a user's own.
  const server = /^mcp_([^*]+)_\*$/.exec(tool)?.[1];
  const isServer =
    server !== undefined && (servers.has(server) || !servers.has(server.split('_')[0] ?? ''));
  if (isServer) return undefined;
  return {
    why: 'the only wildcards are `*`, `mcp_*` and `mcp_SERVER_*`',
    repair: 'List each tool by its full name, as in `mcp_SERVER_TOOL`.',
  };
}

function askFault({ effect, tools, table }: PolicyRule): RuleFault | undefined {
  const namesServer =
    table?.mcpName !== undefined || tools.every((tool) => /^mcp_.+_\*$/.test(tool));
  if (effect !== 'ask' || !namesServer || tools.includes('mcp_*')) return undefined;
  return {
    why: 'an ask that names its server is ignored, so no prompt appears',
    repair: 'Name each tool in `toolName` as `mcp_SERVER_TOOL`, without `mcpName`.',
  };
}

function prefixFault(prefix: string): RuleFault | undefined {
  if (/[ :]\*$/.test(prefix) && !/ -\S+ \*$/.test(prefix)) {
    return respelt(
      'a `*` is literal, and a prefix already covers any further words',
      prefix.slice(0, -2),
    );
  }
  if (!prefix.endsWith(' ')) return undefined;
  return respelt('a prefix has to end where a word does', prefix.trimEnd());
}

/** The reasons for which Gemini CLI drops a rule with a warning. */
function expressionFault(expression: string): RuleFault | undefined {
  if (expression.length > MAX_EXPRESSION) {
    return {
      why: `an expression of over ${MAX_EXPRESSION} characters is dropped`,
      repair: 'Split the rule.',
    };
  }
  const unescaped = expression.replace(/\\(\d)|\\./g, (_, digit?: string) =>
    digit ? `\\${digit}` : '.',
  );
  if (/\(\?<?[=!]|\\[1-9](?!\d)/.test(unescaped)) {
    return {
      why: 'RE2 has no lookaround and no backreference, so the rule is dropped',
      repair: 'Match the text itself.',
    };
  }
  if (!isBalanced(unescaped)) {
    return {
      why: 'its brackets do not pair up, so the rule is dropped',
      repair: 'Correct the expression.',
    };
  }
  // Its test for nested quantifiers is this coarse: any `(?:…)?` fails it.
  const inner = expression.search(/\([^()*+?{]*[*+?{]/);
  if (inner >= 0 && /\)[*+?{]/.test(expression.slice(inner))) {
    return {
      why: 'a repeated or optional group counts as a nested quantifier, so the rule is dropped',
      repair: 'Write an optional part as an empty alternative: `(?:|a/)` for `(?:a/)?`.',
    };
  }
  return undefined;
}

function isBalanced(unescaped: string): boolean {
  const outsideClasses = unescaped.replace(/\[\^?\]?[^\]]*\]/g, '');
  return (
    !outsideClasses.includes('[') &&
    outsideClasses.split('(').length === outsideClasses.split(')').length
  );
}

/** Whether a `|` outside every group offers a way round the expression's two ends. */
function hasBranches(expression: string): boolean {
  let depth = 0;
  for (const [token] of expression.matchAll(/\\.|[()|]/g)) {
    if (token === '|' && depth === 0) return true;
    if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
  }
  return false;
}

function anchorFault(expression: string): RuleFault | undefined {
  const unanchored = expression.replace(/^\^/, '').replace(/(?<!\\|\.[*+])\$$/, '"');
  if (unanchored === expression || hasBranches(expression)) return undefined;
  const why =
    '`commandRegex` is placed inside the JSON of the arguments, where `^` and `$` match nothing';
  return respelt(why, unanchored);
}

function argumentsFault(expression: string, tools: string[]): RuleFault | undefined {
  if (expression.startsWith('*')) {
    const why = 'it is a regular expression, which cannot start with `*`, so the rule is dropped';
    return respelt(why, expression.replace(/^\*+\/?/, '').replace(/(?<!\\)\.(?!\*)/g, '\\.'));
  }
  if (hasBranches(expression)) return undefined;
  if (/^\^[\w/]|\w\$$/.test(expression)) {
    const why =
      '`argsPattern` is tried on the JSON of all the arguments, which starts with `{` and ends with `}`';
    return respelt(why, expression.replace(/^\^|\$$/g, '"'));
  }
  const otherKey = /"(?:path|absolute_path|filePath)"/;
  if (otherKey.test(expression) && tools.every((tool) => FILE_TOOLS.includes(tool))) {
    return respelt(
      'the argument is named `file_path`',
      expression.replace(otherKey, '"file_path"'),
    );
  }
  return undefined;
}
