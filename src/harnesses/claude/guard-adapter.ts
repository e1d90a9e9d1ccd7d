import type { NameTable } from '../../lib/collections/name-table.js';
import { withPlainPunctuation } from '../../model/meaning/matcher.js';
import type { GuardAdapter, Payload } from '../../guard/adapter.js';
import type { Call } from '../../guard/model.js';
import {
  builtInTool,
  callsOfTool,
  fetchTool,
  fileTool,
  hookSpecificOutput,
  optionalText,
  requiredText,
  searchTool,
  shellTool,
  type ToolReader,
} from '../../guard/payload.js';

/** For the user. The model has not been sent the error yet, and would be with the next message. */
const UNMASKABLE =
  'checkrein stopped this turn: the error of the last call holds a credential, which Claude Code does not let a hook hide. Use /rewind or /clear before you go on.';

const TOOLS: NameTable<ToolReader> = {
  Bash: shellTool('posix'),
  PowerShell: shellTool('powershell'),
  Monitor: (input) => (optionalText(input, 'command') ? shellTool('posix')(input) : []),
  'Read NotebookRead': fileTool('read', 'file_path notebook_path path'),
  'Write Edit MultiEdit NotebookEdit': fileTool('edit', 'file_path notebook_path path'),
  'Grep Glob': searchTool('path', 'glob'),
  WebFetch: fetchTool('url'),
  WebSearch: builtInTool('web_search'),
  'Agent Task': builtInTool('subagent'),
};

export const adapter: GuardAdapter = {
  id: 'claude',
  guests: ['cursor', 'vscode', 'copilot', 'devin'],

  read: (payload, rulebook) => ({
    calls: namedMcpCall(payload) ?? callsOfTool(payload, TOOLS, rulebook),
    cwd: optionalText(payload, 'cwd'),
  }),

  // A deny in the settings outranks a hook's ask.
  canAsk: () => true,

  results: {
    read: ({ tool_response, error, tool_input }) => ({
      result: tool_response ?? error,
      input: tool_input,
    }),
    replace: (result, { hook_event_name: event }) =>
      event === 'PostToolUseFailure'
        ? { continue: false, stopReason: UNMASKABLE }
        : { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: result } },
  },

  reply: (answer) =>
    answer.decision === 'pass'
      ? ''
      : JSON.stringify(hookSpecificOutput(answer.decision, answer.message)),
};

/** Where the payload names the server, there is only one way to read the tool's name. */
function namedMcpCall(payload: Payload): Call[] | undefined {
  const server = optionalText(payload.mcp_server, 'name');
  const [name, start] = [requiredText(payload, 'tool_name'), `mcp__${server}__`];
  if (!server || !withPlainPunctuation(name).startsWith(withPlainPunctuation(start)))
    return undefined;
  return [{ kind: 'mcp', server, tool: name.slice(start.length), respelt: true }];
}
