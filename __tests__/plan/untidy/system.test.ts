import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { deny, listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { CLI, ENVIRONMENT, folder } from '../../support/repository.js';
import { checkIn, CLAUDE, errorsOf, LOCK, POLICY, synced, syncIn } from './support.js';

const SOURCE = listing('claude', 'gemini') + NO_FORCE_PUSH;
const LIMIT = 16 * 1024 * 1024;
const USER = 4321;
const isRoot = process.geteuid?.() === 0;

const everyName = (project) => fs.readdirSync(project.root, { recursive: true }).map(String);

(isRoot ? test : test.skip)(
  "root leaves a user's files theirs, and what it makes beside them",
  () => {
    const project = folder({ [POLICY]: SOURCE, [CLAUDE]: {} });
    for (const name of ['', ...everyName(project)]) fs.chownSync(project.at(name), USER, USER + 1);
    fs.chmodSync(project.at(CLAUDE), 0o600);
    project.sync();

    const owners = everyName(project).map((name) => fs.statSync(project.at(name)));
    expect(new Set(owners.map(({ uid, gid }) => `${uid}:${gid}`))).toEqual(new Set(['4321:4322']));
    expect(fs.statSync(project.at(CLAUDE)).mode & 0o777).toBe(0o600);
  },
);

describe('what may not be read', () => {
  /** Root reads anything, so the command gives up that right while it looks at the project. */
  const preload = folder({
    'user.cjs': `const fs = require('node:fs');
      for (const name of ['readFileSync', 'readdirSync', 'opendirSync', 'lstatSync']) {
        const real = fs[name];
        fs[name] = (path, ...rest) => {
          if (process.getuid() !== 0 || !String(path).startsWith(process.cwd())) return real(path, ...rest);
          process.seteuid(${USER});
          try { return real(path, ...rest); } finally { process.seteuid(0); }
        };
      }
      require('node:module').syncBuiltinESMExports();`,
  });

  function runWithout(path, command) {
    const project = synced(SOURCE, { 'data/x': '' });
    const modes = [project.root, project.at('..')].map((one) => [one, fs.statSync(one).mode]);
    for (const [one] of modes) fs.chmodSync(one, 0o755);
    fs.chmodSync(project.at(path), 0);
    const args = ['--require', preload.at('user.cjs'), CLI, command];
    const options = { cwd: project.root, env: ENVIRONMENT, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    for (const [one, mode] of [...modes, [project.at(path), 0o755]]) fs.chmodSync(one, mode);
    return { status, output: (stdout + stderr).replace(/\s+/g, ' '), root: project.root };
  }

  test.each([
    [CLAUDE, 'check', 1],
    [CLAUDE, 'sync', 1],
    [POLICY, 'check', 2],
    [LOCK, 'remove', 2],
    ['.claude', 'check', 2],
  ])('%s gets its name and a repair from %s', (path, command, status) => {
    const run = runWithout(path, command);
    expect(run).toMatchObject({ status, output: expect.stringContaining(path) });
    expect(run.output).toMatch(/\(EACCES\).*Give your user permission/);
    expect(run.output).not.toContain(run.root);
  });

  test('is no matter in a folder that has nothing to do with agents', () => {
    expect(runWithout('data', 'check').status).toBe(0);
  });
});

describe('a file over the limit on size', () => {
  test('is not written, and `check` says why', () => {
    const settings = `{"model": "${'x'.repeat(LIMIT - 20)}"}`;
    const project = folder({ [POLICY]: SOURCE, [CLAUDE]: settings });
    const refusal = { file: CLAUDE, message: expect.stringContaining('limit of 16 MiB') };
    expect(syncIn(project)).toMatchObject({ status: 'refused', findings: [refusal] });
    expect(everyName(project).sort()).toEqual(['.claude', CLAUDE, POLICY]);
    expect(errorsOf(checkIn(project))).toContainEqual(expect.objectContaining(refusal));
  });

  test('is not written when it is the policy, grown by its acceptances', () => {
    const source = `${listing('codex')}${deny({ read: ['.env'] })}#`.padEnd(LIMIT, 'x');
    const project = folder({ [POLICY]: source });
    expect(() => syncIn(project)).toThrow(
      'checkrein.toml would be larger than the limit of 16 MiB',
    );
    expect(everyName(project)).toEqual([POLICY]);
  });

  /** As 1.0.0 left it after a rule with 400 paths. */
  function stuck() {
    const project = synced(listing('claude') + NO_FORCE_PUSH);
    const entry = {
      path: ['permissions', 'deny'],
      item: 'Bash(git push --force *)',
      for: [`claude rule ${'x'.repeat(LIMIT)}`],
    };
    const files = { [CLAUDE]: { ...project.json(LOCK).files[CLAUDE], entries: [entry] } };
    project.write(LOCK, { version: 1, release: '1.0.0', shared: [], files });
    return project;
  }

  test('that is the lock of 1.0.0 is repaired by the command that `check` names', () => {
    const project = stuck();
    expect(checkIn(project).findings[0].repair).toMatch(/^Run `checkrein sync`/);
    expect(syncIn(project).changes).toEqual([{ file: LOCK, action: 'update' }]);
    expect(checkIn(project).status).toBe('clean');
    expect(project.read(LOCK)).not.toContain('adopted');
  });

  test('does not keep `remove` from its work', () => {
    const project = stuck();
    expect(project.run('remove').status).toBe(0);
    expect(everyName(project)).toEqual([POLICY]);
  });
});

test.each([
  ['a skill', 'claude', 'skills/a/SKILL.md', 'skills = ["skills/*"]\n'],
  ['an agent', 'opencode', '.opencode/agents/a.md', ''],
])('frontmatter of %s is reported just over its limit', (_, harness, file, skills) => {
  const [under, over] = [65_536, 65_537].map((length) => {
    const text = `${'---\nname: a\ndescription: '.padEnd(length - 1, 'x')}\n---\n`;
    const project = folder({ [POLICY]: listing(harness) + skills, [file]: text });
    return syncIn(project).findings.filter(({ check }) => check === 'config-unreadable');
  });
  expect(under).toEqual([]);
  expect(over).toMatchObject([{ file, message: expect.stringContaining('65536') }]);
});
