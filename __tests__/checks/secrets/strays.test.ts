import { expect, test } from '@jest/globals';
import { check } from '../../../src/apps/library.js';
import { GUARDED, guardedProject, payloadFor, policy, runHook } from '../../apps/hook/agents.js';
import { githubToken, leaks, opaque } from '../../support/credentials.js';
import { runAction } from '../../support/github/runner.js';
import { deny, listing } from '../../support/policies.js';
import { folder, repository } from '../../support/repository.js';

const TOKEN = githubToken();
const FORMATS = ['text', 'json', 'github', 'sarif', 'markdown'];

const everyReport = (project) =>
  FORMATS.map((format) => project.run('check', '--format', format).output).join('\n') +
  JSON.stringify(check({ cwd: project.root }));

test("a token in a file's name shows in no output", async () => {
  const project = repository({
    'checkrein.toml': `${listing('claude', 'gemini')}skills = ["skills/*"]\n`,
    [`.gemini/policies/old ${TOKEN}.toml`]: '[[rule',
    'skills/a/SKILL.md': '---\nname: a\ndescription: A.\n---\n',
    [`skills/a/${TOKEN}.txt`]: 'x',
  });
  project.commit();
  const reports = everyReport(project);
  expect(reports).toContain('.gemini/policies/old ***.toml');
  const action = await runAction(project, { env: { GITHUB_EVENT_NAME: 'schedule' }, payload: {} });
  expect(action.summary).toContain('.gemini/policies/old');

  project.remove('.gemini');
  const commands = [
    ['sync', '--dry-run'],
    ['sync'],
    ['list'],
    ['list', '--format', 'json'],
    ['remove'],
  ];
  const outputs = commands.map((words) => project.run(...words).output);
  expect(outputs[1]).toContain('***.txt');
  const { summary, annotations } = action;
  expect(leaks(JSON.stringify([reports, summary, annotations, outputs]), TOKEN)).toEqual([]);
});

test('nor does one in a path that the guard refuses', () => {
  const project = guardedProject(policy(GUARDED, [deny({ read: ['secrets/**'] })]));
  const path = `secrets/${TOKEN}.txt`;
  for (const harness of ['claude', 'codex', 'gemini']) {
    const payload = payloadFor(harness, ['command', `cat ${path}`], project.root);
    const output = JSON.stringify(runHook(project, harness, payload));
    expect(output).toContain('forbids reading secrets/…');
    expect(leaks(output, TOKEN)).toEqual([]);
  }
  expect(leaks(project.run('explain', '--read', path).output, TOKEN)).toEqual([]);
});

test.each([
  ['a token', 'url', TOKEN, [2, 10, 17, 30, 38]],
  ['a key with no prefix', 'url', opaque('key'), [9, 14]],
  ['a password', 'password', 'walrusbananaquiltzebra', [12]],
])('nor %s that a line break cuts in broken JSON', (_, name, secret, cuts) => {
  for (const [index, cut] of cuts.entries()) {
    const lineBreak = ['\n', '\r\n', '\n    '][index % 3];
    const value = secret.slice(0, cut) + lineBreak + secret.slice(cut);
    const project = folder({ '.mcp.json': `{"mcpServers": {"a": {"${name}": "${value}"}}}` });
    const reports = everyReport(project);
    expect(reports).toContain('config-unreadable');
    expect(leaks(reports, secret)).toEqual([]);
  }
});
