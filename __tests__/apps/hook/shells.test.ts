// Every line that an agent on Windows would run, in a real PowerShell, and Cursor's ways of starting one.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { ENVIRONMENT, folder, temporaryFolder } from '../../support/repository.js';
import { AGENTS, attempt, GUARDED, guardedProject, payloadFor, policy, RULES } from './agents.js';

const PWSH = process.env.CHECKREIN_PWSH;
/** It needs no ICU, reports to nobody, and takes a fifth less time to start. */
const PWSH_SETTINGS = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  DOTNET_EnableWriteXorExecute: '0',
};
const NO_NODE = { PATH: '/nonexistent' };

const grouped = (project, file, event) => project.json(file).hooks[event].at(-1).hooks[0];
const flat = (project, file, event) => project.json(file).hooks[event].at(-1);

const GATES = {
  claude: AGENTS.claude.command,
  gemini: AGENTS.gemini.command,
  cursor: AGENTS.cursor.command,
  codex: (project) => grouped(project, '.codex/hooks.json', 'PreToolUse').commandWindows,
  copilot: (project) => flat(project, '.github/hooks/checkrein.json', 'preToolUse').powershell,
};

const MASKS = {
  claude: (project) => grouped(project, '.claude/settings.json', 'PostToolUse').command,
  gemini: (project) => grouped(project, '.gemini/settings.json', 'AfterTool').command,
  copilot: (project) =>
    flat(project, '.github/hooks/checkrein-mask.json', 'postToolUse').powershell,
};

function spaced(source) {
  const copy = folder({}, `${temporaryFolder()}/my app`);
  fs.cpSync(source.root, copy.root, { recursive: true });
  return copy;
}

let project;
beforeAll(() => {
  project = spaced(guardedProject(policy(GUARDED, `mask = true\n${RULES}`), { 'src/a': '' }));
});

function run(shell: string[], line, where, payload, { env = {}, from = where.root } = {}) {
  const [program, ...flags] = shell;
  return spawnSync(program, [...flags, line], {
    cwd: from,
    env: { ...ENVIRONMENT, ...env },
    input: payload && JSON.stringify(payload),
    encoding: 'utf8',
  });
}

describe('in sh', () => {
  test("Claude Code's line needs no CLAUDE_PROJECT_DIR", () => {
    const unset = { env: { CLAUDE_PROJECT_DIR: undefined } };
    expect(attempt(project, 'claude', ['command', 'ls'], unset).decision).toBe('pass');
    expect(attempt(project, 'claude', ['command', 'cat .env'], unset).message).toContain('forbids');
  });

  test.each(['sh', 'bash'])("%s takes Cursor's here-document as input, never as code", (shell) => {
    const answer = (command) => {
      const payload = JSON.stringify(payloadFor('cursor', ['command', command], project.root));
      const line = `${GATES.cursor(project)} <<'CURSOR_HOOK_EOF'\n${payload}\nCURSOR_HOOK_EOF`;
      return AGENTS.cursor.outcome(run([shell, '-c'], line, project, undefined));
    };
    expect(answer('echo $(touch ran)').decision).toBe('pass');
    expect(answer('cat .env').message).toContain('forbids');
    expect(fs.existsSync(project.at('ran'))).toBe(false);
  });
});

// `.ci/run` sets the variable. Elsewhere, set it to run these.
(PWSH ? describe : describe.skip)('in PowerShell', () => {
  const shell = [PWSH ?? '', '-NoProfile', '-NonInteractive', '-Command'];
  const pwsh = (line, where, payload?, options: { env?: object; from?: string } = {}) => {
    const env = { ...PWSH_SETTINGS, ...options.env };
    return run(shell, line, where, payload, { ...options, env });
  };
  const outcome = (harness, where, command, options?) => {
    const payload = payloadFor(harness, ['command', command], where.root);
    return AGENTS[harness].outcome(pwsh(GATES[harness](where), where, payload, options));
  };

  let missing, crashing;
  beforeAll(() => {
    missing = spaced(project);
    missing.remove('.checkrein/guard.mjs');
    crashing = spaced(project);
    crashing.write('.checkrein/guard.mjs', 'throw new Error("x");');
  });

  test.each(Object.keys(GATES))("%s's line judges a call, and fails closed", (harness) => {
    expect(outcome(harness, project, 'ls').decision).toBe('pass');
    expect(outcome(harness, project, 'git push -f').message).toContain('forbids');
    for (const [where, env] of [[project, NO_NODE], [missing], [crashing]]) {
      expect(outcome(harness, where, 'ls', { env })).toMatchObject({
        decision: 'deny',
        message: expect.stringContaining('Node.js 20'),
      });
    }
  });

  test("Claude Code's line finds the guard from a subfolder", () => {
    const options = { env: { CLAUDE_PROJECT_DIR: project.root }, from: project.at('src') };
    expect(outcome('claude', project, 'git push -f', options).message).toContain('forbids');
  });

  test('a line takes the payload that Cursor pipes into it', () => {
    const payload = payloadFor('cursor', ['command', 'cat .env'], project.root);
    project.write('payload.json', JSON.stringify(payload));
    const line = `Get-Content -LiteralPath payload.json -Raw | & { $input | ${GATES.cursor(project)} }`;
    expect(AGENTS.cursor.outcome(pwsh(line, project)).message).toContain('forbids reading .env');
  });

  test('"if-available" answers Cursor when there is no Node', () => {
    const lenient = guardedProject(policy(['cursor'], RULES, '"if-available"'));
    expect(outcome('cursor', lenient, 'cat .env', { env: NO_NODE }).decision).toBe('pass');
  });

  test.each(Object.keys(MASKS))("%s's masking line withholds what it cannot search", (harness) => {
    const { status, stdout, stderr } = pwsh(MASKS[harness](missing), missing, {});
    expect(harness === 'copilot' ? stdout : status === 2 && stderr).toContain('is withheld');
  });

  test('masking hides a value, and the line that sets up a shell does nothing', () => {
    const value = ['k8Jq2', 'Zr7Lm', '4Xv9T', 'b3Nw6'].join('');
    project.write('.env', `API_TOKEN=${value}\n`);
    const payload = { tool_name: 'Bash', tool_input: {}, tool_response: { stdout: value } };
    expect(pwsh(MASKS.claude(project), project, payload).stdout).toContain('[hidden: API_TOKEN]');
    const { command } = grouped(project, '.claude/settings.json', 'SessionStart');
    expect(pwsh(command, project, {})).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });
});
