// Copilot CLI in prompt mode, offline. Nobody can answer a prompt there, and it says so.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFiles } from '../rig/files.mjs';
import { functionCall, serve, textOf } from '../rig/loopback.mjs';

const UNANSWERED = /unable to ask user|no interactive user response/;
const LONGEST_NAME = 64;

export async function drive(script, { project, home, cwd, args, cache }) {
  writeFiles(home, { '.copilot/config.json': { trustedFolders: [project] } });

  const events = { completed: new Map(), known: new Set() };
  const model = await serve(async (request, response) => {
    if (!request.messages) return response.writeHead(404).end();
    const call = request.tools?.length ? await nextCall(script, request, events) : undefined;
    response.writeHead(200, { 'content-type': 'application/json' });
    return response.end(JSON.stringify(completion(request.model, call)));
  });

  const allowAll = ['--allow-all-tools', '--allow-all-paths'];
  const options = ['-p', 'go', ...allowAll, '--output-format=json', '--stream=off', ...args];
  const copilot = spawn('copilot', options, {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {
      COPILOT_MODEL: 'rig',
      ...process.env,
      // Copilot unpacks itself into the cache, so sharing one between sessions saves seconds.
      XDG_CACHE_HOME: cache,
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
    },
  });

  for await (const line of createInterface({ input: copilot.stdout })) {
    const { type, data } = line.startsWith('{') ? JSON.parse(line) : {};
    if (type === 'tool.execution_complete') events.completed.set(data.toolCallId, data.success);
    if (type !== 'session.mcp_servers_loaded') continue;
    for (const { name, status } of data.servers) {
      if (['connected', 'disabled'].includes(status)) events.known.add(name);
    }
  }
}

async function nextCall(script, request, { completed, known }) {
  script.hear(request);

  const call = script.current;
  if (call) {
    // The event that tells success from failure travels on another channel.
    for (let waits = 0; waits < 100 && !completed.has(call.id); waits++) await sleep(20);

    const output = textOf(request.messages.find((sent) => sent.tool_call_id === call.id)?.content);
    if (UNANSWERED.test(output)) call.prompt = output;

    // An excluded tool is withheld from the model, as is one whose server failed to start.
    const withheld = known.has(call.server) && /does not exist/.test(output);
    const started = call.kind !== 'command' || /exit code \d+>/.test(output);
    script.settle({
      output,
      succeeded: completed.get(call.id) && started,
      refused: withheld || /denied/i.test(output),
    });
  }
  return script.begin();
}

function completion(model, call) {
  const choice = call
    ? { message: { role: 'assistant', tool_calls: [toolCall(call)] }, finish_reason: 'tool_calls' }
    : { message: { role: 'assistant', content: 'done' }, finish_reason: 'stop' };
  return {
    id: crypto.randomUUID(),
    object: 'chat.completion',
    created: 0,
    model,
    choices: [{ index: 0, ...choice }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
}

function toolCall(call) {
  const use = (name, input) => functionCall(call.id, name, input);

  switch (call.kind) {
    case 'command':
      return use('bash', { command: call.command, description: 'rig' });
    case 'read':
      return use('view', { path: call.file });
    case 'edit':
      return use('edit', { path: call.file, old_str: call.before, new_str: call.after });
    case 'mcp': {
      const name = `${call.server}-${call.tool}`.replace(/[^\w-]/g, '-');
      return use(name.slice(0, LONGEST_NAME), call.input ?? {});
    }
    default:
      return use(call.name, call.input);
  }
}
