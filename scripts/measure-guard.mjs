// Times each harness's registered hook against `node -e 0`:
// `node scripts/measure-guard.mjs [ROUNDS] [DIST]`. The `node` on the path is the one measured.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [rounds = '100', dist = 'dist'] = process.argv.slice(2);
const REFERENCE = fs.readFileSync(new URL('../conformance/cases/reference.toml', import.meta.url));
const SCRIPT = 'cd app && cat package.json | grep name > names.txt && git push origin main';
const env = { PATH: process.env.PATH };

/** Commands that share the script's program, and paths, so that no rule is skipped as unrelated. */
function extraRule(n) {
  const subjects = [
    `command = ["git", "task-${n}", "--force"]`,
    `command = ["tool-${n}", "run"]`,
    `read = ["private-${n}/**", "*.key${n}"]`,
    `edit = ["generated-${n}/"]`,
  ];
  return `\n[[policy.rules]]\neffect = "deny"\n${subjects[n % subjects.length]}\n`;
}

function hooksOf(ruleCount) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-measure-'));
  process.on('exit', () => fs.rmSync(cwd, { recursive: true }));
  const extra = Array.from({ length: ruleCount - 5 }, (_, n) => extraRule(n));
  fs.writeFileSync(path.join(cwd, 'checkrein.toml'), REFERENCE + extra.join(''));
  execFileSync('git', ['init', '--quiet'], { cwd });
  execFileSync('node', [path.resolve(dist, 'cli/index.js'), 'sync'], { cwd, stdio: 'ignore' });

  const hooks = (file) => JSON.parse(fs.readFileSync(path.join(cwd, file))).hooks;
  const hook = (harness, command, tool) => ({
    name: `${harness}, ${ruleCount} rules`,
    command,
    cwd,
    input: JSON.stringify({ cwd, tool_name: tool, tool_input: { command: SCRIPT } }),
  });
  return [
    hook('claude', hooks('.claude/settings.json').PreToolUse[0].hooks[0].command, 'Bash'),
    hook('codex', hooks('.codex/hooks.json').PreToolUse[0].hooks[0].command, 'Bash'),
    hook('gemini', hooks('.gemini/settings.json').BeforeTool[0].hooks[0].command, 'run_shell_command'),
    hook('copilot', hooks('.github/hooks/checkrein.json').preToolUse[0].bash, 'bash'),
  ];
}

function milliseconds({ name, command, cwd, input }) {
  const [program, ...args] = command ? ['sh', '-c', command] : ['node', '-e', '0'];
  const start = performance.now();
  const { status, stdout } = spawnSync(program, args, { cwd, input, env: { ...env, CLAUDE_PROJECT_DIR: cwd } });
  if (status !== 0 || stdout.length > 0) throw new Error(`${name} did not let the call through.`);
  return performance.now() - start;
}

const runs = [{ name: 'node -e 0' }, ...hooksOf(5), ...hooksOf(1000)];
const times = runs.map(() => []);
// In turns, so that a busy moment slows them all alike.
for (let round = 0; round < Number(rounds); round++) {
  runs.forEach((run, at) => times[at].push(milliseconds(run)));
}
const medians = times.map((all) => all.toSorted((a, b) => a - b)[Math.floor(all.length / 2)]);
runs.forEach(({ name }, at) => {
  console.log(`${name}: ${medians[at].toFixed(1)} ms, ${(medians[at] / medians[0]).toFixed(2)} times`);
});
