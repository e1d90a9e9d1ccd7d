import { respelt, type RuleFault } from '../common/audit/model.js';
import {
  toolAndContent,
  underscoredMcpSubject,
  withoutBraces,
} from '../common/rules/native-subject.js';
import { bareTool, EDITING_TOOLS, type PermissionRule } from './ruleset.js';

const TOOL_NAMES = new Map([
  ...['bash', 'shell', 'run_shell_command'].map((name) => [name, 'bash'] as const),
  ...[...EDITING_TOOLS, 'apply_patch'].map((name) => [name, 'edit'] as const),
  ...['read', 'grep', 'glob', 'webfetch', 'websearch'].map((name) => [name, name] as const),
]);

const NAMES_WITH_COLONS =
  /(?:^|\/)(?:rake|rails|bundle|task|mise|php|nx|turbo|gradlew?|mvnw?|heroku|scp|rsync)$/;
const RUNS_SCRIPTS = /^(?:pnpm|yarn|bun|composer)$/;
const PACKAGE_COMMAND = /^(?:add|install|publish|remove|run|update)$/;

export function ruleFault({ tool: key, pattern, at }: PermissionRule): RuleFault | undefined {
  const tool = bareTool(key);
  const spelt = String(at.path?.at(-1));
  if (pattern !== '*' && tool === 'bash') return commandFault(spelt);
  if (pattern !== '*' && (tool === 'read' || tool === 'edit')) return pathFault(spelt);
  return toolFault(tool);
}

function toolFault(key: string): RuleFault | undefined {
  const mcp = underscoredMcpSubject(key);
  if (mcp) {
    return respelt(
      "an MCP tool's name is its server, `_` and the tool",
      `${mcp.server}_${mcp.tool}`,
    );
  }
  const { tool, content } = toolAndContent(key);
  const name = TOOL_NAMES.get(tool.toLowerCase());
  if (name !== undefined && name !== key) {
    const why = `no permission is named \`${key}\``;
    return respelt(why, content === undefined ? name : `"${name}": { "${content}": … }`);
  }
  if (!/^[\w*.-]+$/.test(key) || !key.includes('.')) return undefined;
  return respelt("a dot in a server's or tool's name becomes `_`", key.replaceAll('.', '_'));
}

function commandFault(pattern: string): RuleFault | undefined {
  const { tool, content } = toolAndContent(pattern);
  if (tool === 'Bash' && content) {
    return respelt('a pattern is the bare command', content.replace(/:\*$/, ' *'));
  }
  if (/^[^:]+:\*$/.test(pattern) && !hasColonInName(pattern.slice(0, -2).split(' '))) {
    return respelt(
      "`:*` is Claude Code's spelling, and here the colon is literal",
      `${pattern.slice(0, -2)} *`,
    );
  }
  if (/\||&&|;/.test(pattern) && !/["'\\]/.test(pattern)) {
    return {
      why: 'each command of a pipeline or chain is matched by itself',
      repair: 'Name one of the commands.',
    };
  }
  return undefined;
}

/** In `npm run test:*` and `rake db:*` the colon belongs to a name, and the rule works. */
function hasColonInName([program = '', ...args]: string[]): boolean {
  if (args.length === 0 || args.at(-1)?.startsWith('-')) return false;
  if (args.slice(0, -1).includes('run') || NAMES_WITH_COLONS.test(program)) return true;
  return RUNS_SCRIPTS.test(program) && !PACKAGE_COMMAND.test(args[0] ?? '');
}

function pathFault(pattern: string): RuleFault | undefined {
  const fromRoot = 'a path is matched as written from the git root';
  const home = /^(?:~|\$HOME)\//.exec(pattern)?.[0];
  if (home)
    return respelt(
      fromRoot,
      `../*${pattern.slice(home.length - 1)}`,
      `../${pattern.slice(home.length)}`,
    );
  if (pattern.startsWith('./')) return respelt(fromRoot, pattern.slice(2));
  if (pattern.startsWith('/')) {
    return {
      why: fromRoot,
      repair: `Write \`${pattern.slice(1)}\` for a path in the repository. One outside it goes under \`external_directory\`.`,
    };
  }
  if (pattern.endsWith('/'))
    return respelt("a folder's name does not cover its files", `${pattern}*`);
  const choices = withoutBraces(pattern);
  return choices && respelt('braces are not expanded', ...choices);
}
