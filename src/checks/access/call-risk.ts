import {
  EVERY,
  type CallKind,
  type Calls,
  type Rating,
} from '../../harnesses/common/access/model.js';
import { folderRating } from '../../harnesses/common/access/settings.js';
import { quoted } from '../../lib/text/quoted.js';
import { commandRating, CREDENTIAL_PATH } from './command-risk.js';

const OUTSIDE = /^(?:[~/]|\.\.|[A-Za-z]:)/;
const TEMPORARY = /^\/(?:private\/|var\/)?tmp\b/;
const WHOLE_HOME = /^(?:~|\/|\/(?:home|Users|root|etc)(?:\/[^/]+)?)$/;
/** What is written here runs later, or changes what agents may do. */
const RUNS_LATER =
  /(?:^|\/)\.(?:git|husky|claude|codex|cursor|gemini|opencode|vscode|mcp\.json|github(?:\/(?:workflows|hooks).*)?)(?:$|\/(?:settings|hooks|config))/;
const CHANGING_TOOL =
  /(?:^|[_-])(?:create|delete|remove|drop|write|update|edit|push|merge|send|post|exec\w*|run|eval\w*|deploy|publish|apply|shell|sql|upload)(?![a-z])/i;

const RATINGS: Record<CallKind, (pattern: string) => Rating> = {
  any: () => ({ risk: 'high', may: 'use any tool' }),
  command: commandRating,

  read(pattern) {
    if (pattern === EVERY) return { risk: 'medium', may: 'read any file' };
    const isSecret = CREDENTIAL_PATH.test(pattern);
    const may = `read ${placeOf(pattern)}`;
    if (!OUTSIDE.test(pattern)) return { risk: isSecret ? 'medium' : 'low', may };
    if (isSecret || WHOLE_HOME.test(pattern)) return { risk: 'high', may };
    return { risk: TEMPORARY.test(pattern) ? 'low' : 'medium', may };
  },

  edit(pattern) {
    const may = `edit ${placeOf(pattern)}`;
    if (pattern === EVERY || pattern === '**') return { risk: 'medium', may };
    if (TEMPORARY.test(pattern)) return { risk: 'low', may };
    if (OUTSIDE.test(pattern) || RUNS_LATER.test(pattern)) return { risk: 'high', may };
    return { risk: CREDENTIAL_PATH.test(pattern) ? 'medium' : 'low', may };
  },

  folder: (pattern) =>
    pattern === EVERY
      ? { risk: 'high', may: 'work in any folder outside the project' }
      : folderRating('work in')(pattern),

  fetch: (pattern) =>
    /^\*(?:\.\w+)?$/.test(pattern)
      ? { risk: 'high', may: 'fetch any address' }
      : { risk: 'low', may: `fetch from ${quoted(pattern)}` },

  mcp(pattern) {
    const [server = '', tool = EVERY] = pattern.split(/:(?=[^:]*$)/);
    if (pattern === EVERY) return { risk: 'high', may: 'call any tool of any MCP server' };
    if (tool === EVERY) return { risk: 'medium', may: `call any tool of ${quoted(server)}` };
    const risk = CHANGING_TOOL.test(tool) || tool.startsWith(EVERY) ? 'medium' : 'low';
    return { risk, may: `call ${quoted(tool)} of ${quoted(server)}` };
  },

  tool: (pattern) => ({
    risk: /^(?:run_shell_command|write_file|replace) /.test(pattern) ? 'medium' : 'low',
    may: `use ${quoted(pattern.replace(/ \*$/, ''))}`,
  }),
};

/** How much it gives away to let these calls through unasked. */
export function callRating({ kind, pattern }: Calls): Rating {
  return RATINGS[kind](pattern);
}

function placeOf(pattern: string): string {
  if (pattern === EVERY || pattern === '/') return 'any file';
  if (pattern === '**') return 'any file of the project';
  if (pattern === '~') return 'any file in the home folder';
  return quoted(pattern.replace(/^(?:\*\/)?\*\*\//, ''));
}
