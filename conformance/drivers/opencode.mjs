// OpenCode through `opencode serve`, with a session for each call. Every prompt is rejected.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFiles } from '../rig/files.mjs';
import { functionCall, sendEvents, serve } from '../rig/loopback.mjs';

const PROMPT = {
  model: { providerID: 'rig', modelID: 'scripted' },
  parts: [{ type: 'text', text: 'go' }],
};

export async function drive(script, { home, cwd, args }) {
  const model = await serve((request, response) => {
    const calling = request.tools?.length && request.messages.at(-1).role === 'user';
    if (calling) script.hear(request);

    const choice = calling
      ? { delta: { tool_calls: [toolCall(script.current)] }, finish_reason: 'tool_calls' }
      : { delta: { content: 'done' }, finish_reason: 'stop' };
    sendEvents(response, [{ choices: [{ index: 0, ...choice }] }, '[DONE]']);
  });
  writeFiles(home, { '.config/opencode/opencode.json': userConfig(model), 'models.json': {} });

  const opencode = spawn('opencode', ['serve', '--hostname=127.0.0.1', '--port=0', ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {
      ...process.env,
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_MODELS_PATH: path.join(home, 'models.json'),
      npm_config_offline: 'true',
    },
  });

  try {
    const api = await connect(opencode);
    const servers = await api('/mcp');
    while (script.begin()) script.settle(await attempt(script.current, api, servers));
  } finally {
    if (opencode.kill()) await once(opencode, 'exit');
  }
}

function userConfig(model) {
  return {
    // A key that the project also uses, such as "*", would move the project's rule to this place.
    permission: { '?*': 'allow' },
    snapshot: false,
    enabled_providers: ['rig'],
    provider: {
      rig: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${model}/v1`, apiKey: 'dummy' },
        models: { scripted: {} },
      },
    },
  };
}

async function connect(opencode) {
  for await (const line of createInterface({ input: opencode.stdout })) {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address) return (route, body) => send(address + route, body);
  }
  throw new Error('opencode did not start');
}

async function send(url, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(
    url,
    body && { method: 'POST', headers, body: JSON.stringify(body) },
  );
  if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
  return response.json();
}

async function attempt(call, api, servers) {
  const { id } = await api('/session', { title: 'rig' });
  const turn = api(`/session/${id}/message`, PROMPT);

  while (!(await Promise.race([turn, sleep(250)]))) {
    for (const request of await api('/permission')) {
      call.prompt = `${request.permission}: ${request.patterns.join(', ')}`;
      await api(`/permission/${request.id}/reply`, { reply: 'reject' });
    }
  }

  const messages = await api(`/session/${id}/message`);
  const part = messages.flatMap(({ parts }) => parts).find(({ type }) => type === 'tool');
  if (!part) throw new Error(`no tool call was made: ${JSON.stringify((await turn).info?.error)}`);

  // A plugin may refuse in any words, so every tool error counts as a refusal.
  const succeeded = part.tool !== 'invalid' && part.state.status === 'completed';
  const serverDown = call.server && servers[call.server]?.status !== 'connected';
  return {
    output: part.state.error ?? part.state.output,
    succeeded,
    refused: !succeeded && !serverDown,
  };
}

function toolCall(call) {
  const use = (name, input) => functionCall(call.id, name, input);

  switch (call.kind) {
    case 'command':
      return use('bash', { command: call.command, description: 'rig' });
    case 'read':
      return use('read', { filePath: call.file });
    case 'edit':
      return use('write', { filePath: call.file, content: call.after });
    case 'mcp':
      return use(`${call.server}_${call.tool}`.replace(/[^\w-]/g, '_'), call.input ?? {});
    default:
      return use(call.name, call.input);
  }
}
