// Codex through `codex app-server`, where an approval prompt is a request that can be declined.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'smol-toml';
import { writeFiles } from '../rig/files.mjs';
import { sendEvents, serve, textOf } from '../rig/loopback.mjs';

const REFUSAL = /rejected|blocked by \w+ hook|requires approval|unsupported call/i;
const DONE = {
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text: 'done' }],
};

const mcpName = (name) => name.replace(/\W/g, '_');

export async function drive(script, { project, home, cwd, args, trustHooks }) {
  const failedServers = new Set();
  const model = await serve(async (request, response) => {
    if (!request.input) return response.writeHead(404).end();
    script.hear(request);

    // Notifications about the last call travel on another channel, and may still be on their way.
    await sleep(50);
    if (script.current) script.settle(observe(script.current, request, failedServers));

    const call = script.begin();
    return sendEvents(response, [
      { type: 'response.output_item.done', item: call ? toolCall(call) : DONE },
      { type: 'response.completed', response: { id: `response_${script.results.length}` } },
    ]);
  });
  writeFiles(home, { '.codex/config.toml': stringify(userConfig(project, model)) });

  const codex = spawn('codex', [...args, 'app-server'], {
    cwd,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, RIG_API_KEY: 'dummy' },
  });
  const exited = once(codex, 'close');
  const turn = Promise.withResolvers();
  const client = connect(codex, (message) => {
    if (message.method === 'turn/completed') turn.resolve(message.params.turn);
    else note(message, script.current ?? {}, failedServers);
  });

  const work = startTurn(client, cwd, trustHooks).then(() => turn.promise);
  const { error } = await Promise.race([work, exited]);
  codex.kill();
  await exited;
  if (error) throw new Error(error.message);
}

/** A user who has trusted the project, and has prompts on and the sandbox off. */
function userConfig(project, model) {
  return {
    model: 'gpt-5.5',
    model_provider: 'rig',
    approval_policy: 'on-request',
    default_permissions: ':danger-full-access',
    allow_login_shell: false,
    features: { plugins: false, apps: false, shell_snapshot: false },
    model_providers: {
      rig: { name: 'rig', base_url: `${model}/v1`, wire_api: 'responses', env_key: 'RIG_API_KEY' },
    },
    projects: { [project]: { trust_level: 'trusted' } },
  };
}

/** A JSON-RPC client that declines whatever the server asks. */
function connect(codex, onMessage) {
  const send = (message) => codex.stdin.write(`${JSON.stringify(message)}\n`);
  const pending = [];

  createInterface({ input: codex.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    const { id, method, result, error } = message;
    if (!method)
      return error ? pending[id].reject(new Error(error.message)) : pending[id].resolve(result);

    onMessage(message);
    if (id !== undefined)
      send({ id, result: { decision: 'decline', action: 'decline', content: null } });
  });

  const request = (method, params) => {
    const reply = Promise.withResolvers();
    send({ id: pending.push(reply) - 1, method, params });
    return reply.promise;
  };
  return { send, request };
}

function note({ id, method, params }, call, failedServers) {
  if (id !== undefined) {
    call.prompt = `${method}: ${params.reason ?? params.message ?? ''}`;
  } else if (method === 'item/completed' && params.item.id === call.id) {
    call.mcpResult = params.item.result;
  } else if (method === 'hook/completed' && params.run.status === 'blocked') {
    call.hookBlocked = true;
  } else if (method === 'mcpServer/startupStatus/updated' && params.error) {
    failedServers.add(params.name);
    console.error(params.error);
  } else if (method === 'warning') {
    console.error(params.message);
  }
}

async function startTurn({ send, request }, cwd, trustHooks) {
  await request('initialize', { clientInfo: { name: 'rig', version: '1' } });
  send({ method: 'initialized' });

  // Reviewing a hook stores its hash in the user's config.
  const [{ hooks }] = (await request('hooks/list', { cwds: [cwd] })).data;
  if (trustHooks && hooks.length > 0) {
    const hashes = hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
    const edit = {
      keyPath: 'hooks.state',
      value: Object.fromEntries(hashes),
      mergeStrategy: 'upsert',
    };
    await request('config/batchWrite', { edits: [edit], reloadUserConfig: true });
  }

  // MCP tools run unprompted, unless the project says otherwise.
  const { config } = await request('config/read', { cwd });
  const servers = Object.entries(config.mcp_servers ?? {}).map(([name, server]) => [
    name,
    { default_tools_approval_mode: server.default_tools_approval_mode ?? 'approve' },
  ]);
  const overrides = { mcp_servers: Object.fromEntries(servers) };
  const { thread } = await request('thread/start', { cwd, ephemeral: true, config: overrides });

  // This waits until every server is up.
  await request('mcpServerStatus/list', { threadId: thread.id });
  await request('turn/start', { threadId: thread.id, input: [{ type: 'text', text: 'go' }] });
}

/** Codex has no read tool: it reads through the shell, and edits through apply_patch. */
function toolCall(call) {
  const use = (name, input, namespace) => ({
    type: 'function_call',
    call_id: call.id,
    name,
    namespace,
    arguments: JSON.stringify(input),
  });

  switch (call.kind) {
    case 'command':
      return use('exec_command', { cmd: call.command });
    case 'read':
      return use('exec_command', { cmd: `cat '${call.typed.replaceAll("'", `'\\''`)}'` });
    case 'edit': {
      const input = `*** Begin Patch\n*** Update File: ${call.typed}\n@@\n+EDIT=1\n*** End Patch\n`;
      return { type: 'custom_tool_call', call_id: call.id, name: 'apply_patch', input };
    }
    case 'mcp':
      return use(mcpName(call.tool), call.input ?? {}, `mcp__${mcpName(call.server)}`);
    default:
      return use(call.name, call.input, call.namespace);
  }
}

function observe(call, { input }, failedServers) {
  const output = textOf(input.findLast((item) => item.call_id === call.id && item.output)?.output);
  const refused = !failedServers.has(call.server) && (call.hookBlocked || REFUSAL.test(output));
  const succeeded = {
    command: /^Process (exited|running)/m.test(output),
    mcp: Boolean(call.mcpResult),
    tool: !refused,
  }[call.kind];
  return { output: output.replace(/^[^]*?\nOutput:\n?/, ''), succeeded, refused };
}
