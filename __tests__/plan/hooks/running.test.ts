import { spawnSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { folder, repository, temporaryFolder } from '../../support/repository.js';
import { AGENTS, before, fire, GEMINI, policy, printed, synced } from './support.js';

const ALL = Object.keys(AGENTS);

describe('with every harness listed', () => {
  const awkward = `V=one; printf '%s\\n' "it's" '$HOME \\ \`x\`' "\${V:-two}" &&\n  pwd && cat; echo no >&2; exit 7 # don't`;
  let project;
  const shared = () => (project ??= synced(ALL, [before(awkward)], { 'deep/file': '' }));

  test.each(ALL)('%s runs a hook once, with its input, output and exit code', (agent) => {
    const { root } = shared();
    const ran = fire(agent, root, { input: '{"a":1}' }).filter(({ status }) => status !== 0);

    expect(ran).toMatchObject([
      { status: 7, stdout: `it's\n$HOME \\ \`x\`\none\n${root}\n{"a":1}`, stderr: 'no\n' },
    ]);
  });

  test.each(['claude', 'codex', 'devin', 'open-agents'])('%s goes back to the root', (agent) => {
    const { root, at } = shared();
    expect(printed(fire(agent, root, { cwd: at('deep') }))).toContain(`\n${root}\n`);
  });

  test("Gemini CLI's settings hold nothing that it would expand", () => {
    expect(shared().read(GEMINI)).not.toMatch(/\$[\w{]/);
  });
});

describe("an agent that reads another's file", () => {
  const counts = (project, agents) =>
    agents.map((agent) => printed(fire(agent, project.root)).length);

  test.each([[['claude']], [['claude', 'vscode']], [['claude', 'copilot']]])(
    'runs a hook once when the policy lists %j',
    (listed) => {
      const project = synced(listed, [before('printf x')]);
      expect(counts(project, ['claude', 'copilot', 'vscode', 'cursor', 'devin'])).toEqual([
        1, 1, 1, 1, 1,
      ]);
    },
  );

  test('does not run a hook that leaves it out', () => {
    const hook = before('printf x', { harnesses: ['claude'] });
    const project = synced(['claude', 'copilot', 'cursor'], [hook]);
    expect(counts(project, ['claude', 'copilot', 'cursor'])).toEqual([1, 0, 0]);
  });
});

test('a project below the git root is the root of its hooks, whatever its name', () => {
  const below = `a $b "c" 'd'`;
  const listed = ['claude', 'codex', 'gemini'];
  const outer = repository({
    [`${below}/checkrein.toml`]: policy(listed, [before('pwd')]),
    [`${below}/deep/file`]: '',
  });
  const project = folder({}, outer.at(below));
  project.sync();

  for (const agent of listed) expect(printed(fire(agent, project.root))).toBe(`${project.root}\n`);
  const deep = { cwd: project.at('deep') };
  expect(printed(fire('codex', project.root, deep))).toBe(`${project.root}\n`);
});

test("a session in one of the `folders` runs the hook from the project's root", () => {
  const files = { 'packages/app/file': '' };
  const project = synced(['claude', 'gemini'], [before('pwd')], files, { folders: ['packages/*'] });

  for (const agent of ['claude', 'gemini']) {
    expect(printed(fire(agent, project.at('packages/app')))).toBe(`${project.root}\n`);
  }
  expect(printed(fire('cursor', project.at('packages/app')))).toBe('');
});

test('Gemini CLI runs `session_end` once, however often it reports the end', () => {
  const project = synced(['gemini'], [{ event: 'session_end', command: 'printf x' }]);
  const [{ hooks }] = project.json(GEMINI).hooks.SessionEnd;
  const TMPDIR = temporaryFolder();
  const end = (GEMINI_SESSION_ID) =>
    spawnSync('sh', ['-c', hooks[0].command], {
      cwd: project.root,
      env: { PATH: process.env.PATH, TMPDIR, GEMINI_SESSION_ID },
      encoding: 'utf8',
    }).stdout;

  expect([end('one'), end('one'), end('two')]).toEqual(['x', '', 'x']);
});
