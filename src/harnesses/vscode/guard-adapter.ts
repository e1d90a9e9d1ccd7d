import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import type { Call, Rulebook } from '../../guard/model.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  hookSpecificOutput,
  isPayload,
  optionalText,
  patchTool,
  requiredText,
  shellTool,
  splitToolName,
  SYSTEM_SHELL,
  type ToolReader,
} from '../../guard/payload.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import { singleQuoted } from '../../lib/text/shell-quote.js';
import { withPlainPunctuation } from '../../model/meaning/matcher.js';
import { GITHUB_GUARD_HOOKS } from '../common/shared-files.js';

const MCP_PREFIX = 'mcp_';
/** It keeps this much of a server's name in the name of a tool. */
const MAX_SERVER_NAME = 13;
const MAX_TOOL_NAME = 64;

const PATH = 'filePath path dirPath';
const edit = fileTool('edit', PATH);

const TOOLS: NameTable<ToolReader> = {
  'run_in_terminal send_to_terminal': (input) =>
    optionalText(input, 'id') && !optionalText(input, 'command')
      ? []
      : shellTool(SYSTEM_SHELL, 'cwd')(input),
  create_and_run_task: task,
  'read_file view_image read_notebook_cell_output': fileTool('read', PATH),
  'create_file create_directory replace_string_in_file insert_edit_into_file edit_notebook_file':
    edit,
  multi_replace_string_in_file: eachOf('replacements', edit),
  'editFiles edit_files': eachOf('files', (file) => edit(isPayload(file) ? file : { path: file })),
  apply_patch: patchTool('input patch'),
  grep_search: search,
  fetch_webpage: eachOf('urls', (url) => fetchTool('url')({ url })),
  'open_simple_browser open_browser_page': (input) =>
    optionalText(input, 'url') ? fetchTool('url')(input) : [],
  'runSubagent search_subagent execution_subagent': builtInTool('subagent'),
};

export const adapter: GuardAdapter = {
  id: 'vscode',
  guest: {
    recognises(payload) {
      const tool = optionalText(payload, 'tool_name') ?? '';
      // Claude Code's own tools have capitals, and Copilot CLI sends no id of the call.
      const isMarked = 'timestamp' in payload && 'tool_use_id' in payload;
      return isMarked
        ? /^(?!mcp__)[a-z]/.test(tool)
        : tool !== 'apply_patch' && rowOf(TOOLS, tool) !== undefined;
    },
    registration: GITHUB_GUARD_HOOKS,
  },

  read(payload, rulebook) {
    const tool = requiredText(payload, 'tool_name');
    const calls = tool.startsWith(MCP_PREFIX)
      ? mcpCalls(tool, rulebook)
      : rowOf(TOOLS, tool)?.(payload.tool_input);
    return { calls: (calls ?? []).map(withPlainPath), cwd: optionalText(payload, 'cwd') };
  },

  canAsk: () => true,

  reply: (answer) =>
    answer.decision === 'pass'
      ? ''
      : JSON.stringify(hookSpecificOutput(answer.decision, answer.message)),
};

function eachOf(key: string, reader: ToolReader): ToolReader {
  return (input) => {
    const items = isPayload(input) ? input[key] : undefined;
    if (!Array.isArray(items)) throw new Unjudgeable(`it has no \`${key}\``);
    return items.flatMap((item) => reader(item));
  };
}

function task(input: unknown): Call[] {
  const stated = isPayload(input) && isPayload(input.task) ? input.task : {};
  const args = Array.isArray(stated.args)
    ? stated.args.map((word) => singleQuoted(String(word)))
    : [];
  const command = [requiredText(stated, 'command'), ...args].join(' ');
  return shellTool(SYSTEM_SHELL)({ command });
}

/** Its one pattern holds both the folder to search and the names of the files. */
function search(input: unknown): Call[] {
  const segments = (optionalText(input, 'includePattern') ?? '.').split(/[/\\]/);
  const wild = segments.findIndex((segment) => /[*?{[]/.test(segment));
  if (wild < 0) return [{ kind: 'search', path: optionalText(input, 'includePattern') ?? '.' }];
  const filter = segments.at(-1);
  const path = segments.slice(0, wild).join('/') || '.';
  return [{ kind: 'search', path, filter: /^\*+$/.test(filter ?? '') ? undefined : filter }];
}

/** Its file tools take a `file:` address too. */
function withPlainPath(call: Call): Call {
  if (!('path' in call) || !call.path.startsWith('file://')) return call;
  const path = decodeURIComponent(new URL(call.path).pathname);
  return { ...call, path: path.replace(/^\/(?=[a-z]:)/i, '') };
}

/** A server's name is in lower case there, and may be cut short. */
function mcpCalls(tool: string, rulebook: Rulebook): Call[] {
  const name = tool.slice(MCP_PREFIX.length);
  const ruled = [...rulebook.rules, ...(rulebook.observed ?? [])].flatMap(({ subject }) =>
    subject.kind === 'mcp' ? subject.server : [],
  );
  const respelt = [...new Set([...rulebook.servers, ...ruled])].flatMap((server) => {
    const start = `${server.toLowerCase().slice(0, MAX_SERVER_NAME)}_`;
    const isIts =
      start !== `${server}_` && withPlainPunctuation(name).startsWith(withPlainPunctuation(start));
    return isIts
      ? { kind: 'mcp' as const, server, tool: name.slice(start.length), respelt: true }
      : [];
  });
  const truncated = tool.length >= MAX_TOOL_NAME;
  return [...respelt, ...splitToolName(name, '_', rulebook)].map((call) => ({
    ...call,
    truncated,
  }));
}
