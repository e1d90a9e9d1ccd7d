import { expect, test } from '@jest/globals';
import { stringify } from 'smol-toml';
import { repository } from '../../support/repository.js';
import { CLAUDE, fire, printed } from './support.js';

function including(hook, files = [], others = {}) {
  const manifest = { id: 'team/check', type: 'hook', version: '1', description: 'd', files, hook };
  return repository({
    'checkrein.toml': 'harnesses = ["claude", "codex"]\ninclude = ["hooks/*/tuff.toml"]\n',
    'hooks/check/tuff.toml': stringify(manifest),
    ...others,
  });
}

test('a Tuff hook runs as Tuff runs it: in its folder, in Bash, to the first failure', () => {
  const command = '[[ -f file ]]; pwd; false | cat; echo unreached';
  const hook = { event: 'pre_tool_execution', command, working_directory: "it's here" };
  const project = including(hook, [], { "it's here/file": '' });
  project.sync();

  expect(Object.keys(project.json(CLAUDE).hooks)).toEqual(['PreToolUse']);
  for (const agent of ['claude', 'codex']) {
    expect(fire(agent, project.root)).toMatchObject([
      { status: 1, stdout: `${project.at("it's here")}\n` },
    ]);
  }
});

test('its files are kept where Tuff would install them', () => {
  const hook = { event: 'stop', command: 'sh .claude/hooks/team/check/say.sh' };
  const project = including(hook, ['src/say.sh'], { 'hooks/check/src/say.sh': 'echo hello\n' });
  project.sync();
  expect(printed(fire('claude', project.root))).toBe('hello\n');

  const copy = '.agents/hooks/team/check/say.sh';
  project.write(copy, 'echo changed\n');
  expect(project.findings('file-drifted')).toMatchObject([{ hook: 'team/check', file: copy }]);
  project.sync();

  project.remove('hooks');
  project.write('checkrein.toml', 'harnesses = ["claude", "codex"]\n');
  project.sync();
  expect(project.exists(copy)).toBe(false);
});

test.each([
  [{ event: 'on_commit', command: 'true' }, [], 'not a known value'],
  [{ event: 'stop' }, [], 'needs `command`'],
  [{ event: 'stop', command: 'a\0b' }, [], 'NUL'],
  [{ event: 'stop', command: 'true', working_directory: '../up' }, [], '`..`'],
  [{ event: 'stop', command: 'true', working_directory: '/tmp' }, [], 'absolute'],
  [{ event: 'stop', command: 'true' }, ['run.sh'], '`run.sh`'],
  [undefined, [], 'must be a table'],
])('the hook %j with the files %j is refused', (hook, files, words) => {
  expect(including(hook, files, { 'hooks/check/run.sh': '' }).check()).toMatchObject({
    exit: 2,
    findings: [{ check: 'policy-invalid', message: expect.stringContaining(words) }],
  });
});
