import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { stringify } from 'smol-toml';
import { commandsIn } from '../../../src/harnesses/common/hooks/identity.js';
import { ENVIRONMENT, repository } from '../../support/repository.js';

export const CLAUDE = '.claude/settings.json';
export const CODEX = '.codex/hooks.json';
export const GEMINI = '.gemini/settings.json';
export const CURSOR = '.cursor/hooks.json';
export const COPILOT = '.github/hooks/checkrein-hooks.json';
export const VSCODE = '.github/hooks/checkrein-vscode.json';
export const DEVIN = '.devin/hooks.v1.json';
const OPEN_AGENTS = '.agents/hook.json';

/** For each agent: the files whose hooks it runs, and the variables that name the project. */
export const AGENTS = {
  claude: { reads: [CLAUDE], sets: ['CLAUDE_PROJECT_DIR'] },
  codex: { reads: [CODEX], sets: [] },
  gemini: { reads: [GEMINI], sets: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'] },
  cursor: { reads: [CURSOR, CLAUDE], sets: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'] },
  copilot: {
    reads: [COPILOT, VSCODE, CLAUDE],
    sets: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  },
  vscode: { reads: [VSCODE, COPILOT, CLAUDE], sets: [] },
  devin: { reads: [DEVIN, CLAUDE], sets: ['DEVIN_PROJECT_DIR'] },
  'open-agents': { reads: [OPEN_AGENTS], sets: [] },
};

export const policy = (harnesses, hooks, more = {}) => stringify({ harnesses, ...more, hooks });

export const before = (command, more = {}) => ({ event: 'pre_tool_use', command, ...more });

export const group = (command, more = {}) => ({ ...more, hooks: [{ type: 'command', command }] });

export function synced(harnesses, hooks, files = {}, more = {}) {
  const project = repository({ 'checkrein.toml': policy(harnesses, hooks, more), ...files });
  project.sync();
  return project;
}

export function edit(project, file, change) {
  const value = project.json(file);
  change(value);
  project.write(file, value);
}

/** Runs every hook that an agent finds in `folder`, as that agent would. */
export function fire(agent, folder, { cwd = folder, input = '' } = {}) {
  const { reads, sets } = AGENTS[agent];
  const env = { ...ENVIRONMENT, ...Object.fromEntries(sets.map((name) => [name, folder])) };
  return reads
    .map((file) => `${folder}/${file}`)
    .filter((file) => fs.existsSync(file))
    .flatMap((file) => commandsIn(JSON.parse(fs.readFileSync(file, 'utf8'))))
    .map((command) => spawnSync('sh', ['-c', command], { cwd, env, input, encoding: 'utf8' }));
}

export const printed = (results) => results.map(({ stdout }) => stdout).join('');
