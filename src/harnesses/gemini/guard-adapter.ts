import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { isTypedAs } from '../../model/meaning/commands.js';
import type { GuardAdapter, Payload } from '../../guard/adapter.js';
import type { Call, Rulebook } from '../../guard/model.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  isPayload,
  optionalText,
  requiredText,
  searchTool,
  shellTool,
  splitToolName,
  SYSTEM_SHELL,
  type ToolReader,
} from '../../guard/payload.js';
import { mayBeDenied } from './guard-denies.js';
import { plainText, RAN } from '../../guard/mask/plain-text.js';

const MCP_PREFIX = 'mcp_';

const TOOLS: NameTable<ToolReader> = {
  run_shell_command: shellTool(SYSTEM_SHELL, 'dir_path directory'),
  read_file: fileTool('read', 'file_path absolute_path'),
  'write_file replace': fileTool('edit', 'file_path'),
  'grep_search search_file_content glob': searchTool('dir_path path', 'include_pattern include'),
  read_many_files: searchTool('include paths'),
  web_fetch: fetchTool('url prompt'),
  google_web_search: builtInTool('web_search'),
  invoke_agent: builtInTool('subagent'),
};

export const adapter: GuardAdapter = {
  id: 'gemini',

  read(payload, rulebook) {
    const tool = requiredText(payload, 'tool_name');
    const calls = mcpCalls(tool, payload, rulebook) ?? rowOf(TOOLS, tool)?.(payload.tool_input);
    return { calls: calls ?? [], cwd: optionalText(payload, 'cwd') };
  },

  // Here a hook's ask turns a policy's deny into a prompt, and before a subagent it is ignored.
  canAsk: ({ call }, { site }) =>
    !(call.kind === 'tool' && call.name === 'subagent') && !mayBeDenied(call, site),

  promptsNatively({ rule: { subject }, call, action }, { site }) {
    if (action.kind === 'run') return subject.kind === 'command' && isTypedAs(action, subject);
    if (action.kind === 'mcp') return subject.kind === 'mcp' && subject.server === action.server;
    if (action.kind === 'tool' || action.kind === 'fetch') return call.kind !== 'command';
    return call.kind === action.kind && site.files.realPath(action.path) === action.path;
  },

  results: {
    read({ tool_response: response, tool_input }) {
      const { llmContent, error } = isPayload(response) ? response : {};
      // The model is sent an error's message in place of the content.
      return { result: optionalText(error, 'message') ?? llmContent, input: tool_input };
    },
    replace: (result) => ({ decision: 'deny', reason: `${RAN}\n${shortened(plainText(result))}` }),
  },

  reply: (answer) =>
    answer.decision === 'pass'
      ? ''
      : JSON.stringify({
          decision: answer.decision,
          reason: answer.message,
          systemMessage: answer.decision === 'ask' ? answer.message : undefined,
        }),
};

function mcpCalls(name: string, payload: Payload, rulebook: Rulebook): Call[] | undefined {
  const server = optionalText(payload.mcp_context, 'server_name');
  const tool = optionalText(payload.mcp_context, 'tool_name');
  if (server && tool) return [{ kind: 'mcp', server, tool }];
  if (!name.startsWith(MCP_PREFIX)) return undefined;
  return splitToolName(name.slice(MCP_PREFIX.length), '_', rulebook);
}

/** Gemini CLI keeps this much of the start and end of a long result, but all of a hook's reason. */
const KEPT = { start: 8000, end: 32_000 };

function shortened(text: string): string {
  const omitted = text.length - KEPT.start - KEPT.end;
  if (omitted <= 0) return text;
  return `${text.slice(0, KEPT.start)}\n… [${omitted} characters omitted] …\n${text.slice(-KEPT.end)}`;
}
