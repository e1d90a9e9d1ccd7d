import { describe, expect, test } from '@jest/globals';
import { decide } from '../../../src/guard/decide.js';
import { diskSite } from '../../../src/guard/disk.js';
import { HARNESS } from '../../../src/harnesses/registry.js';
import { folder, repository } from '../../support/repository.js';
import { command, mcp, paths, rulebookOf } from '../../guard/support.js';

const project = repository({ 'docs/plan.md': 'x' });
project.link('plan', 'docs/plan.md');
const native = (rule) => ({ ...rule, nativeIn: ['codex', 'opencode', 'gemini'] });
const APPLY = native(command('terraform apply', 'ask'));

function answer(harness, call, rules = [APPLY], { root = project.root, ...more } = {}) {
  return decide([typeof call === 'string' ? { kind: 'command', script: call } : call], {
    adapter: HARNESS[harness].guard.adapter,
    rulebook: rulebookOf(rules, {
      servers: ['github'],
      protectedPaths: ['checkrein.toml', '.checkrein', '.claude/settings.json'],
    }),
    site: { ...diskSite(root), home: `${root}/home` },
    ...more,
  });
}

describe('where the hook cannot ask', () => {
  // Whether each native rule prompts was seen in the real harness.
  test.each([
    ['terraform apply', 'pass', 'pass'],
    ["cd infra && terraform apply -var 'a=b' | tail -5", 'pass', 'pass'],
    ['terraform "apply"', 'pass', 'deny'],
    ['terraform  apply', 'pass', 'deny'],
    ['terraform apply 2>&1', 'deny', 'pass'],
    ['terraform apply |& tail', 'deny', 'pass'],
    ['terraform apply # now', 'deny', 'pass'],
    ['terraform apply $PLAN', 'deny', 'pass'],
    ['terraform apply && echo done > log', 'deny', 'pass'],
    ['(terraform apply)', 'deny', 'pass'],
    ['echo $(terraform apply)', 'deny', 'pass'],
    ['terraform -chdir=infra apply', 'deny', 'deny'],
    ['TF_LOG=1 terraform apply', 'deny', 'deny'],
    ['time terraform apply', 'deny', 'deny'],
    ["sh -c 'terraform apply'", 'deny', 'deny'],
    ['terraform apply; env terraform apply', 'deny', 'deny'],
  ])('%s: %s in Codex, %s in OpenCode', (script, inCodex, inOpenCode) => {
    expect([answer('codex', script).decision, answer('opencode', script).decision]).toEqual([
      inCodex,
      inOpenCode,
    ]);
  });

  test('a refusal gives the spelling that prompts', () => {
    const rule = native(command('terraform|tofu apply', 'ask'));
    expect(answer('codex', 'tofu -chdir=x apply', [rule]).message).toContain(
      'starts with `tofu apply`',
    );
  });

  test('with no native rule, the plain spelling is refused too', () => {
    const refusal = { decision: 'deny', message: expect.stringContaining('Ask the user') };
    expect(answer('codex', 'terraform apply', [command('terraform apply', 'ask')])).toMatchObject(
      refusal,
    );
    expect(answer('cursor', 'terraform apply')).toMatchObject(refusal);
  });

  test("OpenCode prompts only for a file's own name, in its own tool, in a git repository", () => {
    const rules = [native(paths('read', ['docs/**'], 'ask'))];
    const read = { kind: 'read', path: 'docs/plan.md' };
    expect(answer('opencode', read, rules).decision).toBe('pass');
    expect(answer('opencode', { kind: 'read', path: 'plan' }, rules).decision).toBe('deny');
    expect(answer('opencode', { kind: 'search', path: 'docs' }, rules).decision).toBe('deny');
    expect(answer('opencode', 'cat docs/plan.md', rules).message).toContain('your own read tool');
    expect(answer('opencode', read, rules, { root: folder().root }).decision).toBe('deny');
  });

  test('Codex prompts for an MCP tool only on a declared server, with prompts on', () => {
    const rules = [native(mcp('*:merge', 'ask'))];
    const call = { kind: 'mcp', server: 'github', tool: 'merge' };
    expect(answer('codex', call, rules).decision).toBe('pass');
    expect(answer('codex', { ...call, server: 'other' }, rules).decision).toBe('deny');
    expect(answer('codex', call, rules, { skipsPrompts: true }).decision).toBe('deny');
  });
});

test.each(['claude', 'gemini', 'copilot'])('%s asks, unless a deny matches too', (harness) => {
  expect(answer(harness, 'terraform -chdir=x apply').decision).toBe('ask');
  const rules = [APPLY, command('rm')];
  expect(answer(harness, 'terraform apply && rm x', rules)).toMatchObject({
    decision: 'deny',
    rule: 'rm',
  });
});

describe("Gemini CLI, where a hook's ask would soften a deny", () => {
  const denying = (fields) =>
    `[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\npriority = 500\n${fields}\n`;
  const decision = (files, script) => answer('gemini', script, [APPLY], folder(files)).decision;

  test.each([
    [{ '.gemini/policies/team.toml': denying('commandPrefix = "terraform"') }],
    [{ 'home/.gemini/policies/mine.toml': denying('commandRegex = "terra.*"') }],
    [
      {
        '.gemini/settings.json': '// ours\n{"policyPaths": ["rules"]}',
        'rules/a.toml': denying(''),
      },
    ],
  ])('never asks when one may apply: %j', (files) => {
    expect(decision(files, 'terraform -chdir=x apply')).toBe('deny');
    expect(decision(files, 'terraform apply')).toBe('pass');
  });

  test('still asks beside a deny of something else', () => {
    const files = { '.gemini/policies/team.toml': denying('commandPrefix = "rm -rf"') };
    expect(decision(files, 'terraform -chdir=x apply')).toBe('ask');
  });
});

describe('the policy protects itself', () => {
  test.each([
    'echo >> checkrein.toml',
    "sed -i '/guard/d' checkrein.toml",
    'rm -rf .checkrein',
    'mv .claude .claude.off',
    'echo {} > .checkrein/rules.json',
    'git checkout HEAD~1 -- checkrein.toml',
    'checkrein remove',
    'npx checkrein -C . remove --keep-rules',
    'node node_modules/checkrein/dist/cli/index.js remove',
    'npx --yes github:OWNER/checkrein#v1 remove',
    'npx --yes --allow-git=root git+https://github.com/OWNER/checkrein.git#v1 remove',
    "npx --yes --allow-remote=root 'https://github.com/OWNER/checkrein/archive/v1.tar.gz#1.0.0' remove",
  ])('%s', (script) => {
    expect([answer('claude', script).decision, answer('codex', script).decision]).toEqual([
      'ask',
      'deny',
    ]);
  });

  test.each([
    'cat checkrein.toml .checkrein/rules.json',
    'git add checkrein.toml',
    'checkrein sync',
    'checkrein explain remove',
    'echo x > fixtures/checkrein.toml',
    'echo x > .claude/commands/review.md',
    'npm remove checkrein-docs',
  ])('and lets this run: %s', (script) => {
    expect(answer('codex', script).decision).toBe('pass');
  });
});
