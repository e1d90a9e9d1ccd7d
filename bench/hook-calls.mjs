// The guard as an agent starts it: the registered command, through a shell.
import fs from 'node:fs';
import path from 'node:path';
import { token } from './projects.mjs';

/** Every part of it is judged and none is stopped, so the guard cannot finish early. */
const SCRIPT = 'cd app && cat package.json | grep name > names.txt && git push origin main';

const HOOKS = {
  claude: ['.claude/settings.json', 'Bash', (hooks) => hooks.PreToolUse[0].hooks[0].command],
  codex: ['.codex/hooks.json', 'Bash', (hooks) => hooks.PreToolUse[0].hooks[0].command],
  gemini: [
    '.gemini/settings.json',
    'run_shell_command',
    (hooks) => hooks.BeforeTool[0].hooks[0].command,
  ],
  copilot: ['.github/hooks/checkrein.json', 'bash', (hooks) => hooks.preToolUse[0].bash],
};

/** OpenCode is absent: it imports the guard, and starts no process. */
export const HOOKED_HARNESSES = Object.keys(HOOKS);

export function hookCall(harness, cwd, home) {
  const [file, tool, commandIn] = HOOKS[harness];
  const { hooks } = JSON.parse(fs.readFileSync(path.join(cwd, file), 'utf8'));
  return {
    program: 'sh',
    args: ['-c', commandIn(hooks)],
    cwd,
    // The guard keeps its bytecode under the home folder, from the unmeasured first call on.
    env: { HOME: home, CLAUDE_PROJECT_DIR: cwd, GEMINI_PROJECT_DIR: cwd },
    input: JSON.stringify({ cwd, tool_name: tool, tool_input: { command: SCRIPT } }),
    silent: true,
  };
}

/** Claude Code's hook after a command that has printed about `size` bytes, with one token at the end. */
export function maskCall(cwd, home, size) {
  const { hooks } = JSON.parse(fs.readFileSync(path.join(cwd, '.claude/settings.json'), 'utf8'));
  const line = 'PASS packages/7/file-7.txt returns the items of an order (12 ms)\n';
  const stdout = `${line.repeat(size / line.length)}401 for key ${token('.0')}`;
  const call = {
    tool_name: 'Bash',
    tool_input: { command: 'npm test' },
    tool_response: { stdout },
  };
  return {
    program: 'sh',
    args: ['-c', hooks.PostToolUse[0].hooks[0].command],
    cwd,
    env: { HOME: home, CLAUDE_PROJECT_DIR: cwd },
    input: JSON.stringify({ cwd, ...call }),
    says: '[hidden: API_0_TOKEN]',
  };
}
