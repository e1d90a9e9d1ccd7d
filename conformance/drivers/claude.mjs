// Claude Code in print mode, where a permission prompt arrives as a message on standard output.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { writeFiles } from '../rig/files.mjs';
import { sendEvents, serve, textOf } from '../rig/loopback.mjs';

const REFUSAL = /denied|deny rule|blocked|hook error/i;

const TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'WebFetch', 'WebSearch', 'Agent'];

const mcpName = (name) => name.replace(/[^\w-]/g, '_');

export async function drive(script, { project, home, cwd, calls, args }) {
  // A user who has trusted the project, approved its servers and allowed every tool.
  const servers = calls.flatMap(({ server }) => (server ? [`mcp__${mcpName(server)}`] : []));
  const trusted = { hasTrustDialogAccepted: true };
  writeFiles(home, {
    '.claude.json': { hasCompletedOnboarding: true, projects: { [project]: trusted } },
    '.claude/settings.json': {
      enableAllProjectMcpServers: true,
      permissions: { allow: [...TOOLS, ...servers], defaultMode: 'default' },
    },
  });

  const connected = new Set();
  const model = await serve((request, response) => {
    if (!request.stream) return response.writeHead(404).end();
    const use = request.tools?.length ? nextUse(script, request, connected) : undefined;
    return sendEvents(response, replyEvents(request.model, use));
  });

  const streaming = ['--input-format=stream-json', '--output-format=stream-json'];
  const options = ['-p', '--verbose', ...streaming, '--permission-prompt-tool=stdio', ...args];
  const claude = spawn('claude', options, {
    cwd,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: {
      ...process.env,
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ENABLE_TOOL_SEARCH: 'false',
    },
  });
  const tell = (message) => claude.stdin.write(`${JSON.stringify(message)}\n`);

  tell({ type: 'user', message: { role: 'user', content: 'go' } });
  for await (const line of createInterface({ input: claude.stdout })) {
    const { type, mcp_servers: statuses = [], request, request_id } = JSON.parse(line);
    for (const { name, status } of statuses) if (status === 'connected') connected.add(name);

    if (type === 'result') claude.stdin.end();
    if (request?.subtype === 'can_use_tool') {
      const response = answerPrompt(script.current, request);
      tell({ type: 'control_response', response: { subtype: 'success', request_id, response } });
    }
  }
}

/** Declines, unless the prompt is Claude's own about a sensitive file, which no rule causes. */
function answerPrompt(call, { decision_reason_type: cause, decision_reason, hook_asked, input }) {
  if (call.preparing || (cause === 'safetyCheck' && !hook_asked)) {
    return { behavior: 'allow', updatedInput: input };
  }
  call.prompt = `prompt (${cause ?? 'default'}) ${decision_reason ?? ''}`;
  return { behavior: 'deny', message: 'no' };
}

function nextUse(script, request, connected) {
  script.hear(request);

  if (script.current?.preparing) {
    script.current.preparing = false;
    return toolUse(script.current);
  }
  if (script.current) script.settle(observe(script.current, request, connected));

  const call = script.begin();
  if (call?.kind !== 'edit') return call && toolUse(call);

  // Claude only writes a file that it has read.
  call.preparing = true;
  return { id: `${call.id}_read`, name: 'Read', input: { file_path: call.file } };
}

function toolUse(call) {
  const use = (name, input) => ({ id: call.id, name, input });
  switch (call.kind) {
    case 'command':
      return use('Bash', { command: call.command });
    case 'read':
      return use('Read', { file_path: call.file });
    case 'edit':
      return use('Write', { file_path: call.file, content: call.after });
    case 'mcp':
      return use(`mcp__${mcpName(call.server)}__${mcpName(call.tool)}`, call.input ?? {});
    default:
      return use(call.name, call.input);
  }
}

function observe(call, { messages }, connected) {
  const blocks = messages.flatMap((message) => message.content);
  const result = blocks.find((block) => block.tool_use_id === call.id) ?? { is_error: true };
  const output = textOf(result.content);

  // A denied MCP tool is withheld from the model, which proves something only if its server is up.
  const withheld = /No such tool/.test(output) && (!call.server || connected.has(call.server));
  return {
    output,
    succeeded: !result.is_error || /^Exit code \d/.test(output),
    refused: withheld || REFUSAL.test(output),
  };
}

function replyEvents(model, use) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const id = `msg_${crypto.randomUUID()}`;
  const block = use ? { type: 'tool_use', ...use, input: {} } : { type: 'text', text: '' };
  const delta = use
    ? { type: 'input_json_delta', partial_json: JSON.stringify(use.input) }
    : { type: 'text_delta', text: 'done' };

  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: use ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}
