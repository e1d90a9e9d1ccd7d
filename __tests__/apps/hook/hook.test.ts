import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { ENVIRONMENT, folder, repository, temporaryFolder } from '../../support/repository.js';
import {
  AGENTS,
  attempt,
  GUARDED,
  guardedProject,
  payloadFor,
  policy,
  RULES,
  runHook,
} from './agents.js';

let project;
beforeAll(() => {
  project = guardedProject(policy(), { 'secrets/db.txt': 'x', 'app/index.js': 'x' });
});

function copyOf(source, name = 'copy') {
  const copy = folder({}, `${temporaryFolder()}/${name}`);
  fs.cpSync(source.root, copy.root, { recursive: true });
  return copy;
}

/** A path that has git and nothing else. */
function withoutNode() {
  const bin = folder();
  bin.link(
    'git',
    execFileSync('sh', ['-c', 'command -v git'], { env: ENVIRONMENT }).toString().trim(),
  );
  return { env: { PATH: bin.root } };
}

describe.each(GUARDED)('%s', (harness) => {
  const decision = (call, options?) => attempt(project, harness, call, options).decision;

  test("denies with the rule's reason, and never quotes the command", () => {
    const answer = attempt(project, harness, ['command', 'TOKEN=hunter2 git push -f']);
    expect(answer.decision).toBe('deny');
    expect(answer.message).toContain('Force pushes rewrite shared history.');
    expect(answer.message).not.toContain('hunter2');
  });

  test("judges the harness's own tools", () => {
    expect(decision(['read', project.at('app/.env')])).toBe('deny');
    expect(decision(['edit', 'infra/prod/main.tf'])).toBe('deny');
    expect(decision(['mcp', 'git.hub', 'delete_repo'])).toBe('deny');
    expect(decision(['read', 'infra/prod/main.tf'])).toBe('pass');
    expect(decision(['mcp', 'git.hub', 'get_repo'])).toBe('pass');
    expect(decision(['tool', 'Unheard', { command: 'git push -f' }])).toBe('pass');
  });

  test('takes a relative path from where the agent is', () => {
    expect(decision(['command', 'cat db.txt'], { cwd: project.at('secrets') })).toBe('deny');
  });

  test('stops an edit of the policy, with a prompt where it can', () => {
    const wanted = ['claude', 'gemini', 'copilot'].includes(harness) ? 'ask' : 'deny';
    expect(decision(['edit', 'checkrein.toml'])).toBe(wanted);
  });

  test('refuses a payload that it does not know', () => {
    const [tool] = AGENTS[harness].tools.command('');
    const payloads = [
      'null',
      '{"event":"new"}',
      payloadFor(harness, ['tool', tool, { cmd: 1 }], project.root),
    ];
    for (const payload of harness === 'opencode' ? payloads : [...payloads, '', '{"tool_name":']) {
      const answer = AGENTS[harness].outcome(runHook(project, harness, payload));
      expect(answer).toMatchObject({
        decision: 'deny',
        message: expect.stringContaining('cannot judge'),
      });
    }
  });

  test.each([
    ['the guard is missing', (copy) => copy.remove('.checkrein/guard.mjs')],
    ['the guard crashes', (copy) => copy.write('.checkrein/guard.mjs', 'throw new Error("x");')],
    ['the rules are missing', (copy) => copy.remove('.checkrein/rules.json')],
    [
      'the rules are of another version',
      (copy) => copy.replace('.checkrein/rules.json', '"version": 1', '"version": 3'),
    ],
  ])('refuses an innocent call, with the repair, when %s', (_, damage) => {
    const copy = copyOf(project);
    damage(copy);
    expect(attempt(copy, harness, ['command', 'ls'])).toMatchObject({
      decision: 'deny',
      message: expect.stringContaining('checkrein sync'),
    });
  });

  test('works in a folder whose name has a space and a quote', () => {
    const copy = copyOf(project, harness === 'opencode' ? 'my app' : "the team's app");
    expect(attempt(copy, harness, ['command', 'cat .env']).message).toContain(
      'forbids reading .env',
    );
  });
});

describe('with no node on the path', () => {
  const needNode = GUARDED.filter((harness) => harness !== 'opencode');

  test.each(needNode)('%s refuses, and gives the repair', (harness) => {
    expect(attempt(project, harness, ['command', 'ls'], withoutNode())).toMatchObject({
      decision: 'deny',
      message: expect.stringContaining('Node.js 20'),
    });
  });

  test('"if-available" lets a call through, and only then', () => {
    const lenient = guardedProject(policy(GUARDED, RULES, '"if-available"'));
    for (const harness of needNode) {
      expect(attempt(lenient, harness, ['command', 'cat .env'], withoutNode()).decision).toBe(
        'pass',
      );
      expect(attempt(lenient, harness, ['command', 'cat .env']).decision).toBe('deny');
    }
    lenient.remove('.checkrein/guard.mjs');
    expect(attempt(lenient, 'codex', ['command', 'ls']).decision).toBe('deny');
  });
});

test.each(GUARDED.filter((harness) => AGENTS[harness].tools.search))(
  "%s's search is denied only when its root is",
  (harness) => {
    expect(attempt(project, harness, ['search', 'secrets']).decision).toBe('deny');
    expect(attempt(project, harness, ['search', '.']).decision).toBe('pass');
  },
);

test.each(['claude', 'codex', 'gemini', 'copilot'])(
  '%s hears nothing of an innocent call',
  (harness) => {
    const result = runHook(project, harness, payloadFor(harness, ['command', 'ls'], project.root));
    expect(result).toMatchObject({ status: 0, stdout: '', stderr: '' });
  },
);

describe("a harness that also runs Claude Code's hook", () => {
  const fromCopilot = (cwd) => ({
    hook_event_name: 'PreToolUse',
    timestamp: '2026-01-01T00:00:00Z',
    cwd,
    tool_name: 'Read',
    tool_input: { path: '.env' },
  });
  const fromCursor = (cwd) => payloadFor('cursor', ['command', 'cat .env'], cwd);
  const outcomes = (where) => [
    AGENTS.copilot.outcome(runHook(where, 'claude', fromCopilot(where.root))).decision,
    AGENTS.cursor.outcome(runHook(where, 'claude', fromCursor(where.root))).decision,
  ];

  test('gets its one verdict from its own hook', () => {
    expect(outcomes(project)).toEqual(['pass', 'pass']);
  });

  test("gets it from Claude Code's when it has none", () => {
    expect(outcomes(guardedProject(policy(['claude'])))).toEqual(['deny', 'deny']);
  });
});

test('Codex finds the guard from a subfolder, of a project below the git root too', () => {
  const outer = repository({ 'my $app/checkrein.toml': policy(['codex']), 'my $app/src/a': '' });
  const inner = folder({}, outer.at('my $app'));
  inner.sync();
  const inSource = { from: inner.at('src'), cwd: inner.at('src') };
  expect(attempt(inner, 'codex', ['command', 'cat ../secrets/a'], inSource).message).toContain(
    'forbids',
  );
  expect(attempt(inner, 'codex', ['command', 'cat ../../secrets/a'], inSource).decision).toBe(
    'pass',
  );
});

test('Codex finds the guard outside a git repository', () => {
  const plain = folder({ 'checkrein.toml': policy(['codex']) });
  plain.sync();
  expect(attempt(plain, 'codex', ['command', 'cat .env']).message).toContain('forbids');
});

test('a project that is reached through a link is still guarded', () => {
  const place = folder();
  place.link('app', project.root);
  const linked = folder({}, place.at('app'));
  expect(attempt(linked, 'claude', ['edit', linked.at('infra/prod/new.tf')]).decision).toBe('deny');
});

test('a payload with a byte order mark and a large file in it is read whole', () => {
  const input = { content: 'é'.repeat(2_000_000), file_path: 'infra\\prod\\main.tf' };
  const payload = `\uFEFF${JSON.stringify(payloadFor('claude', ['tool', 'Write', input], project.root))}`;
  expect(runHook(project, 'claude', payload).stdout).toContain(
    'forbids changing infra/prod/main.tf',
  );
});
