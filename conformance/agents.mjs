import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** The agents that can be driven with no account, and the versions behind the `tested` marks. */
export const AGENTS = {
  claude: { name: '@anthropic-ai/claude-code', pinned: '2.1.358' },
  codex: { name: '@openai/codex', pinned: '0.177.3' },
  opencode: { name: 'opencode-ai', pinned: '1.19.5' },
  gemini: { name: '@google/gemini-cli', pinned: '0.72.0' },
  copilot: { name: '@github/copilot', pinned: '1.0.102' },
};

/** Installs agents into a folder, with the Node that they and the drivers need. */
export function install(folder, ids, { newest }) {
  const current = (id) => installedVersion(folder, id) === AGENTS[id].pinned;
  if (!newest && ids.every(current)) return;

  const packages = ids.map((id) => `${AGENTS[id].name}@${newest ? 'latest' : AGENTS[id].pinned}`);
  fs.mkdirSync(folder, { recursive: true });
  execFileSync('npm', ['install', '--save-exact', '--prefix', folder, 'node@24', ...packages], {
    stdio: 'inherit',
  });
}

export function installedVersion(folder, id) {
  const manifest = path.join(folder, 'node_modules', AGENTS[id].name, 'package.json');
  return fs.existsSync(manifest)
    ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version
    : undefined;
}
