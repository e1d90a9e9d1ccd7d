import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { before, fire, policy, synced } from './support.js';

const unwrapped = ({ output }) => output.replace(/\s+/g, ' ');

test('a script is reported exactly when it cannot run', () => {
  const commands = ['./plain.sh', 'sh "é crlf.sh"', './crlf.sh', 'sh plain.sh', './good.sh a'];
  const project = synced(
    ['claude'],
    commands.map((command) => before(command, { id: command })),
    {
      'plain.sh': '#!/bin/sh\ntrue\n',
      'good.sh': '#!/bin/sh\ntrue\n',
      'crlf.sh': '#!/bin/sh\r\ntrue\r\n',
      'é crlf.sh': 'true\r\n',
    },
  );
  for (const file of ['good.sh', 'crlf.sh']) fs.chmodSync(project.at(file), 0o755);

  const results = fire('claude', project.at('.'));
  const failing = commands.filter((_, index) => results[index].status !== 0);
  expect(failing).toHaveLength(3);
  expect(project.findings('rule-dead').map(({ hook }) => hook)).toEqual(failing);
});

test('sync names a script that is absent, and none that is in doubt', () => {
  const commands = [
    'sh scripts/gone.sh',
    './optional.sh || true',
    'node_modules/.bin/eslint .',
    'python3 -m pytest',
    'sh "$HOME/mine.sh"',
    'make lint',
  ];
  const hooks = commands.map((command) => before(command));
  const project = repository({ 'checkrein.toml': policy(['claude'], hooks) });
  expect(unwrapped(project.sync()).match(/(?<=until the project has )\S+/g)).toEqual([
    '`scripts/gone.sh`.',
  ]);
});

test('sync says when two hooks come to the same thing', () => {
  const hooks = ['stop', 'before_finish'].map((event) => ({ id: event, event, command: 'true' }));
  const project = repository({ 'checkrein.toml': policy(['claude'], hooks) });
  expect(unwrapped(project.sync())).toContain('`stop` and `before_finish` run the same command');
});

describe('a link in place of a Tuff hook’s folder', () => {
  const linkedTo = (target) => {
    const project = repository({
      'checkrein.toml': 'harnesses = ["claude"]\ninclude = ["lint/tuff.toml"]\n',
      'lint/tuff.toml':
        'id = "lint"\ntype = "hook"\nversion = "1.0.0"\ndescription = "Lints."\nfiles = ["lint.sh"]\n[hook]\nevent = "stop"\ncommand = "sh .claude/hooks/lint/lint.sh"\n',
      'lint/lint.sh': 'echo source\n',
      'scripts/lint.sh': 'echo theirs\n',
    });
    expect(project.sync().output).not.toContain('fails until');
    project.remove('.claude/hooks/lint');
    project.link('.claude/hooks/lint', target);
    return project;
  };

  test('to its source leaves that source to the team', () => {
    const project = linkedTo('../../lint');
    project.sync('--force');
    expect(project.run('remove', '--force').status).toBe(0);
    expect(project.read('lint/lint.sh')).toBe('echo source\n');
  });

  test('to anything else is not written through', () => {
    const project = linkedTo('../../scripts');
    expect(project.run('sync', '--force').status).toBe(1);
    expect(project.read('scripts/lint.sh')).toBe('echo theirs\n');
  });
});

test.each([{ type: 'command', command: 'true' }, { hooks: [{ type: 'command', cmd: 'true' }] }])(
  'a native entry that would run nothing is refused: %j',
  (entry) => {
    const hook = { harness: 'claude', native: { PostToolUse: [entry] } };
    const project = repository({ 'checkrein.toml': policy(['claude'], [hook]) });
    expect(project.findings('hook-unsupported')).toMatchObject([
      { message: expect.stringContaining('nothing to run') },
    ]);
  },
);

test('a link in place of a generated plugin is not written through', () => {
  const project = synced(['opencode'], [before('true')], { 'app.js': 'theirs\n' });
  const plugin = `.opencode/plugins/${fs.readdirSync(project.at('.opencode/plugins'))[0]}`;
  project.remove(plugin);
  project.link(plugin, '../../app.js');

  expect(project.run('sync').status).toBe(1);
  expect(project.read('app.js')).toBe('theirs\n');
});
