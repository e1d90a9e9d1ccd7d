import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import {
  builtInTool,
  callsOfTool,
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
import { isTypedAs } from '../../model/meaning/commands.js';
import { DEVIN_HOOKS } from '../common/shared-files.js';

const PATH = 'file_path notebook_path path';

const TOOLS: NameTable<ToolReader> = {
  exec: shellTool(SYSTEM_SHELL, 'workdir cwd'),
  'read notebook_read': fileTool('read', PATH),
  'write edit notebook_edit': fileTool('edit', PATH),
  apply_patch: patchTool('patch input command'),
  'grep glob': searchTool('path', 'glob_pattern glob'),
  webfetch: fetchTool('url'),
  web_search: builtInTool('web_search'),
  run_subagent: builtInTool('subagent'),
  mcp_call_tool: (input) => [
    {
      kind: 'mcp',
      server: requiredText(input, 'server_name'),
      tool: requiredText(input, 'tool_name'),
    },
  ],
};

export const adapter: GuardAdapter = {
  id: 'devin',
  guest: {
    // Claude Code's own tools have capitals, and it always names a transcript.
    recognises: (payload) =>
      rowOf(TOOLS, optionalText(payload, 'tool_name') ?? '') !== undefined ||
      (Boolean(process.env.DEVIN_PROJECT_DIR) && !('transcript_path' in payload)),
    registration: DEVIN_HOOKS,
  },

  read: (payload, rulebook) => ({
    calls: callsOfTool(payload, TOOLS, rulebook),
    cwd: optionalText(payload, 'cwd'),
  }),

  // Its hooks are documented to approve or to block.
  canAsk: () => false,

  promptsNatively({ rule: { subject }, call, action }, { site }) {
    if (action.kind === 'run') return subject.kind === 'command' && isTypedAs(action, subject);
    if (action.kind === 'mcp') return subject.kind === 'mcp' && subject.server === action.server;
    return (
      'path' in action &&
      call.kind === action.kind &&
      site.files.realPath(action.path) === action.path
    );
  },

  reply: (answer) =>
    answer.decision === 'pass' ? '' : JSON.stringify({ decision: 'block', reason: answer.message }),
};
