import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import type { Call, Rulebook } from '../../guard/model.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  hookSpecificOutput,
  optionalText,
  patchTool,
  requiredText,
  searchTool,
  shellTool,
  splitToolName,
  type ToolReader,
} from '../../guard/payload.js';
import { GITHUB_GUARD_HOOKS } from '../common/shared-files.js';

const MAX_TOOL_NAME = 64;
const PATH = 'path file_path';
const patch = patchTool('input patch');

/** Each tool has a second name in the hooks that Copilot takes from Claude Code's settings. */
const TOOLS: NameTable<ToolReader> = {
  'bash Bash': shellTool('posix'),
  'powershell PowerShell': shellTool('powershell'),
  'view Read': fileTool('read', PATH),
  'create Write': fileTool('edit', PATH),
  'edit Edit': (input) =>
    typeof input === 'string' ? patch(input) : fileTool('edit', PATH)(input),
  apply_patch: patch,
  str_replace_editor: (input) =>
    fileTool(optionalText(input, 'command') === 'view' ? 'read' : 'edit', PATH)(input),
  'grep rg Grep glob Glob': searchTool('paths path', 'glob'),
  'web_fetch WebFetch': fetchTool('url'),
  'web_search WebSearch': builtInTool('web_search'),
  'task Task Agent': builtInTool('subagent'),
};

export const adapter: GuardAdapter = {
  id: 'copilot',
  guests: ['vscode'],
  guest: {
    recognises: (payload) =>
      'toolName' in payload || ('timestamp' in payload && !('tool_use_id' in payload)),
    registration: GITHUB_GUARD_HOOKS,
  },

  read(payload, rulebook) {
    const tool = requiredText(payload, 'toolName tool_name');
    const input = decoded(payload.toolArgs ?? payload.tool_input);
    return {
      calls: rowOf(TOOLS, tool)?.(input) ?? mcpCalls(tool, rulebook),
      cwd: optionalText(payload, 'cwd'),
    };
  },

  canAsk: () => true,

  results: {
    read({ toolResult, tool_result, toolArgs, tool_input }) {
      const result = optionalText(
        toolResult ?? tool_result,
        'textResultForLlm text_result_for_llm',
      );
      return result === undefined ? undefined : { result, input: toolArgs ?? tool_input };
    },
    replace: (textResultForLlm, { toolResult }) => ({
      modifiedResult: {
        resultType: optionalText(toolResult, 'resultType') ?? 'success',
        textResultForLlm,
      },
    }),
  },

  // It reads the flat form. VS Code, which runs the same hook files, reads the nested one.
  reply: (answer) =>
    answer.decision === 'pass'
      ? ''
      : JSON.stringify({
          permissionDecision: answer.decision,
          permissionDecisionReason: answer.message,
          ...hookSpecificOutput(answer.decision, answer.message),
        }),
};

/** Earlier versions send the arguments as JSON text. A patch is text in its own right. */
function decoded(input: unknown): unknown {
  return typeof input === 'string' && /^["{]/.test(input) ? JSON.parse(input) : input;
}

function mcpCalls(name: string, rulebook: Rulebook): Call[] {
  const truncated = name.length >= MAX_TOOL_NAME;
  return splitToolName(name, '-', rulebook).map((call) => ({ ...call, truncated }));
}
