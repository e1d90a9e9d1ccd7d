import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { withPlainPunctuation } from '../../model/meaning/matcher.js';
import type { GuardAdapter, Payload } from '../../guard/adapter.js';
import type { Call, Rulebook } from '../../guard/model.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  hookSpecificOutput,
  optionalText,
  requiredText,
  searchTool,
  shellTool,
  splitToolName,
  type ToolReader,
} from '../../guard/payload.js';

const MCP_PREFIX = 'mcp__';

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

  read(payload, rulebook) {
    const tool = requiredText(payload, 'tool_name');
    const calls = tool.startsWith(MCP_PREFIX)
      ? mcpCalls(tool.slice(MCP_PREFIX.length), payload, rulebook)
      : (rowOf(TOOLS, tool)?.(payload.tool_input) ?? []);
    return { calls, cwd: optionalText(payload, 'cwd') };
  },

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

function mcpCalls(name: string, payload: Payload, rulebook: Rulebook): Call[] {
  const server = optionalText(payload.mcp_server, 'name') ?? '';
  if (!server || !withPlainPunctuation(name).startsWith(`${withPlainPunctuation(server)}__`)) {
    return splitToolName(name, '__', rulebook);
  }
  return [{ kind: 'mcp', server, tool: name.slice(server.length + 2), respelt: true }];
}
