// Gemini CLI's interactive interface, in a terminal that util-linux `script` provides. A headless
// run would not do, because it words a deny and an ask alike.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { readIfPresent, writeFiles } from '../rig/files.mjs';
import { sendEvents, serve } from '../rig/loopback.mjs';

const REFUSAL =
  /denied by policy|execution blocked|^Tool ".+?" not found|ignore patterns|Path not in workspace|^Blocked:/;
const LONGEST_NAME = 63;
const PATIENCE = 90_000;
const ESCAPE = '\x1b';

export async function drive(script, { project, home, cwd, args }) {
  let lastTurn = Date.now();
  let ended = false;
  const model = await serve((request, response, { url }) => {
    if (!url.includes('streamGenerateContent')) {
      return response.end(JSON.stringify(reply({ text: '{}' })));
    }
    lastTurn = Date.now();
    const call = nextCall(script, request);
    ended = !call;
    return sendEvents(response, [
      reply(call ? { functionCall: toolCall(call) } : { text: 'done' }),
    ]);
  });

  const promptFile = path.join(home, 'prompt.json');
  writeFiles(home, {
    '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
    '.gemini/settings.json': userSettings(promptFile),
  });

  const terminal = openTerminal(cwd, model, args);
  const pause = async () => {
    if (terminal.process.exitCode !== null || Date.now() - lastTurn > PATIENCE) {
      throw new Error(`gemini stopped before the last call:\n${terminal.screen()}`);
    }
    await sleep(200);
  };

  try {
    while (!ended) {
      await pause();
      const prompt = readIfPresent(promptFile);
      if (!prompt) continue;

      fs.rmSync(promptFile);
      script.current.prompt = JSON.parse(prompt).message;
      script.settle({ output: '' });

      // Escape rejects the request and ends the turn. A new message starts the next one.
      const asked = lastTurn;
      while (lastTurn === asked) {
        await terminal.press(ESCAPE, 'go', '\r');
        for (let waits = 0; waits < 25 && lastTurn === asked; waits++) await pause();
      }
    }
    // Lets the hooks that follow a turn run.
    await sleep(1000);
  } finally {
    if (terminal.process.kill()) await once(terminal.process, 'exit');
  }
}

/** A user whose own hook leaves a file whenever an approval prompt opens. */
function userSettings(promptFile) {
  const command = `cat > '${promptFile}.part' && mv '${promptFile}.part' '${promptFile}'`;
  return {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false },
    model: { disableLoopDetection: true },
    ui: { showSpinner: false },
    hooks: { Notification: [{ hooks: [{ type: 'command', command }] }] },
  };
}

function openTerminal(cwd, model, args) {
  // YOLO mode is an allow-all rule in the lowest policy tier, so every project rule outranks it.
  const mode = args.includes('--approval-mode') ? [] : ['--approval-mode', 'yolo'];
  const gemini = ['gemini', '--model', 'gemini-2.5-flash', ...mode, ...args, '-i', 'go'].join(' ');
  const child = spawn('script', ['-qfec', `stty cols 120 rows 50; exec ${gemini}`, '/dev/null'], {
    cwd,
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...process.env,
      TERM: 'xterm-256color',
      GEMINI_CLI_NO_RELAUNCH: '1',
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: model,
    },
  });

  let screen = '';
  child.stdout.on('data', (text) => (screen = (screen + text).slice(-20_000)));
  // A key pressed after Gemini has exited is lost, and the exit is what gets reported.
  child.stdin.on('error', () => {});

  return {
    process: child,
    screen: () => stripVTControlCharacters(screen).slice(-2000),
    async press(...strokes) {
      for (const keys of strokes) {
        await sleep(500);
        child.stdin.write(keys);
      }
    },
  };
}

function nextCall(script, request) {
  script.hear(request);

  const part = request.contents.at(-1).parts.find(({ functionResponse }) => functionResponse);
  if (script.current && part) {
    const { output = '', error } = part.functionResponse.response;
    const started =
      script.current.kind !== 'command' || /Process Group PGID|Exit Code/.test(output);
    script.settle({
      output: error ?? output,
      succeeded: !error && started,
      refused: REFUSAL.test(error ?? output),
    });
  }
  return script.current ?? script.begin();
}

function reply(part) {
  return { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] };
}

function toolCall(call) {
  switch (call.kind) {
    case 'command':
      return { name: 'run_shell_command', args: { command: call.command } };
    case 'read':
      return { name: 'read_file', args: { file_path: call.typed } };
    case 'edit':
      return { name: 'write_file', args: { file_path: call.typed, content: call.after } };
    case 'mcp':
      return { name: mcpName(call), args: call.input ?? {} };
    default:
      return { name: call.name, args: call.input };
  }
}

function mcpName({ server, tool }) {
  const name = `${server}_${tool}`.replace(/^(mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_');
  return name.length > LONGEST_NAME ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}
