// Payloads of the editors, in the form that their documentation and source give. None was run.
import { spawnSync } from 'node:child_process';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { deny, listing } from '../../support/policies.js';
import { ENVIRONMENT, repository } from '../../support/repository.js';
import { AGENTS, guardedProject, payloadFor, policy, RULES } from './agents.js';

const MORE = deny({ fetch: ['*.test'] }) + deny({ mcp: 'Company-Database-Server:drop' });

const EDITORS = {
  vscode: {
    line: AGENTS.copilot.command,
    env: () => ({}),
    payload: (tool_name, tool_input, cwd) => ({
      timestamp: '2026-01-01T00:00:00.000Z',
      hook_event_name: 'PreToolUse',
      session_id: 's',
      transcript_path: '/t.jsonl',
      tool_use_id: 'u',
      cwd,
      tool_name,
      tool_input,
    }),
    verdict: ({ hookSpecificOutput }) => hookSpecificOutput.permissionDecision,
    calls: [
      ['run_in_terminal', { command: 'git push -f', isBackground: false }, 'deny'],
      ['run_in_terminal', { command: 'terraform apply' }, 'ask'],
      ['run_in_terminal', { command: 'npm test' }],
      ['create_and_run_task', { task: { command: 'git', args: ['push', '-f'] } }, 'deny'],
      ['read_file', { filePath: '.env', startLine: 1, endLine: 9 }, 'deny'],
      [
        'multi_replace_string_in_file',
        { replacements: [{ filePath: 'a' }, { filePath: 'infra/prod/a' }] },
        'deny',
      ],
      [
        'apply_patch',
        { input: '*** Begin Patch\n*** Add File: infra/prod/a\n+a\n*** End Patch' },
        'deny',
      ],
      ['grep_search', { query: 'KEY', includePattern: 'secrets/**' }, 'deny'],
      ['grep_search', { query: 'KEY', includePattern: 'src/**/*.ts' }],
      ['fetch_webpage', { urls: ['https://a.example', 'https://a.test/x'] }, 'deny'],
      ['mcp_git_hub_delete_repo', {}, 'deny'],
      ['mcp_company-datab_drop', {}, 'deny'],
      ['manage_todo_list', { todoList: [] }],
    ],
  },
  devin: {
    line: (project) => project.json('.devin/hooks.v1.json').PreToolUse[0].hooks[0].command,
    env: (root) => ({ DEVIN_PROJECT_DIR: root }),
    payload: (tool_name, tool_input) => ({
      hook_event_name: 'PreToolUse',
      session_id: 's',
      tool_use_id: 'u',
      tool_name,
      tool_input,
    }),
    verdict: ({ decision }) => decision,
    calls: [
      ['exec', { command: 'git push -f' }, 'block'],
      ['exec', { command: 'terraform apply' }],
      ['exec', { command: 'terraform -chdir=infra apply' }, 'block'],
      ['read', { file_path: '.env' }, 'block'],
      ['edit', { file_path: 'infra/prod/a' }, 'block'],
      ['write', { file_path: 'src/a' }],
      ['mcp__git.hub__delete_repo', {}, 'block'],
      ['mcp_call_tool', { server_name: 'git.hub', tool_name: 'delete_repo' }, 'block'],
    ],
  },
};

function start(line, project, payload, env) {
  const input = JSON.stringify(payload);
  return spawnSync('/bin/sh', ['-c', line], {
    cwd: project.root,
    env: { ...ENVIRONMENT, ...env },
    input,
    encoding: 'utf8',
  });
}

let project, claudeOnly;
beforeAll(() => {
  project = guardedProject(
    policy(['claude', 'copilot', 'cursor', 'vscode', 'devin'], RULES + MORE),
  );
  claudeOnly = guardedProject(policy(['claude']));
});

describe.each(Object.entries(EDITORS))('%s', (_, { line, env, payload, verdict, calls }) => {
  const verdicts = (where, lines, tool, input) =>
    lines.flatMap((one) => {
      const { status, stdout } = start(
        one(where),
        where,
        payload(tool, input, where.root),
        env(where.root),
      );
      expect(status).toBe(0);
      return stdout ? verdict(JSON.parse(stdout)) : [];
    });

  test.each(calls.map(([tool, input, wanted]) => ({ tool, input, wanted })))(
    '$tool $input gets $wanted, once',
    ({ tool, input, wanted }) => {
      expect(verdicts(project, [line, AGENTS.claude.command], tool, input)).toEqual(
        wanted ? [wanted] : [],
      );
    },
  );

  test("with no hook of its own, Claude Code's answers", () => {
    const [tool, input, wanted] = calls[0];
    expect(verdicts(claudeOnly, [AGENTS.claude.command], tool, input)).toEqual([wanted]);
  });

  test('with no Node it is refused', () => {
    const { status, stdout } = start(line(project), project, {}, { PATH: '/nonexistent' });
    expect(status === 2 ? 'deny' : verdict(JSON.parse(stdout))).toBe('deny');
  });
});

test('Cursor gets one refusal from its two hooks', () => {
  const payload = payloadFor('cursor', ['command', 'cat .env'], project.root);
  const answers = [AGENTS.cursor, AGENTS.claude].map(
    ({ command }) => JSON.parse(start(command(project), project, payload, {}).stdout).permission,
  );
  expect(answers).toEqual(['deny', 'allow']);
});

test("switching VS Code's hooks off defeats the guard", () => {
  const editor = guardedProject(policy(['vscode'], deny({ read: ['.env'] })));
  expect(editor.check().findings).toEqual([]);
  editor.write('.vscode/settings.json', {
    'chat.useHooks': false,
  });
  expect(editor.findings('rule-overridden')).toHaveLength(1);
});

test('Zed keeps denied files private, beside those that the team has listed', () => {
  const zed = repository({
    'checkrein.toml': listing('zed') + deny({ read: ['.env', 'secrets/'] }),
    '.zed/settings.json': { private_files: ['**/.env', '**/*.pem'] },
  });
  zed.sync();
  expect(zed.json('.zed/settings.json').private_files).toEqual([
    '**/.env',
    '**/*.pem',
    '**/secrets/**',
  ]);
  expect(zed.check().coverage).toMatchObject([
    { level: 'partial', evidence: 'documented', inPlace: true },
  ]);
  const { stdout } = zed.run('explain', '--read', 'app/secrets/a', '--format', 'json');
  expect(JSON.parse(stdout).verdicts).toMatchObject([{ verdict: 'deny' }]);
});

test('with no policy, Zed is not held against the others, as in the first release', () => {
  const project = repository({
    '.claude/settings.json': { permissions: { deny: ['Read(**/vault.db)'] } },
    '.zed/settings.json': { context_servers: {}, private_files: ['**/notes.txt'] },
  });
  expect(project.findings('harnesses-disagree')).toEqual([]);
});

test('sync says when an included policy overrules "if-available"', () => {
  const notes = (guard) => {
    const text = `${listing('claude')}guard = "if-available"\ninclude = ["base.toml"]\n`;
    const one = repository({ 'checkrein.toml': text, 'base.toml': `guard = ${guard}\n${RULES}` });
    return JSON.parse(one.sync('--format', 'json').stdout).notes;
  };
  expect(notes('true')).toEqual([expect.stringMatching(/has no effect.*Node\.js 20/)]);
  expect(notes('"if-available"')).toEqual([]);
});
