import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import type { GuardAdapter, Payload } from '../../guard/adapter.js';
import type { Call, Rulebook } from '../../guard/model.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  optionalText,
  patchTool,
  requiredText,
  searchTool,
  shellTool,
  SYSTEM_SHELL,
  type ToolReader,
} from '../../guard/payload.js';

const PATH = 'file_path path';
const shell = shellTool(SYSTEM_SHELL, 'working_directory cwd');

const TOOLS: NameTable<ToolReader> = {
  Shell: shell,
  Read: fileTool('read', PATH),
  'Write Edit StrReplace Delete': fileTool('edit', PATH),
  ApplyPatch: patchTool('patch input'),
  'Grep Glob': searchTool(`${PATH} target_directory`, 'glob'),
  WebFetch: fetchTool('url'),
  WebSearch: builtInTool('web_search'),
  Task: builtInTool('subagent'),
};

export const PASS = JSON.stringify({ permission: 'allow' });

export const adapter: GuardAdapter = {
  id: 'cursor',
  guest: {
    recognises: (payload) =>
      'cursor_version' in payload || payload.hook_event_name === 'preToolUse',
    registration: '.cursor/hooks.json',
  },

  read: (payload, rulebook) => ({
    calls: callsOf(payload, rulebook),
    cwd: optionalText(payload, 'cwd'),
  }),

  // It ignores an ask before most tools, and in some modes before all of them.
  canAsk: () => false,

  // Under `failClosed` it takes silence for a failure, so there is no way to give no opinion.
  reply: (answer) =>
    answer.decision === 'pass'
      ? PASS
      : JSON.stringify({
          permission: 'deny',
          user_message: answer.message,
          agent_message: answer.message,
        }),
};

function callsOf(payload: Payload, rulebook: Rulebook): Call[] {
  if (payload.hook_event_name === 'beforeShellExecution') return shell(payload);
  const tool = requiredText(payload, 'tool_name');
  if (payload.hook_event_name !== 'beforeMCPExecution')
    return rowOf(TOOLS, tool)?.(payload.tool_input) ?? [];

  // A version that does not name the server is held to the rules of every server.
  const named = optionalText(payload, 'mcp_server_name');
  const ruled = rulebook.rules.flatMap(({ subject }) =>
    subject.kind === 'mcp' ? [subject.server] : [],
  );
  return [...new Set(named ? [named] : ruled)].map((server) => ({ kind: 'mcp', server, tool }));
}
