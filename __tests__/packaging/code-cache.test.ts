import fs from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { attempt, policy } from '../apps/hook/agents.js';
import { folder, RELEASE_DIST, repository } from '../support/repository.js';

describe("the guard's bytecode cache", () => {
  let project;
  beforeAll(() => {
    project = repository({ 'checkrein.toml': policy(['claude']) });
    project.sync({ dist: RELEASE_DIST });
  });

  const decisions = (env) =>
    ['git push -f', 'git push'].map(
      (script) => attempt(project, 'claude', ['command', script], { env }).decision,
    );
  const cacheIn = (home) =>
    Object.keys(home.snapshot()).filter((file) => !file.startsWith('.local/state/'));

  test('is written once, outside the project, and made anew when it is damaged', () => {
    const home = folder();
    const before = project.snapshot();
    expect(decisions({ HOME: home.root })).toEqual(['deny', 'pass']);
    expect(cacheIn(home)).toEqual([expect.stringMatching(/^\.cache\/checkrein\/guard-.*\.bin$/)]);
    expect(project.snapshot()).toEqual(before);

    const file = home.at(cacheIn(home)[0]);
    const { ino } = fs.statSync(file);
    decisions({ HOME: home.root });
    expect(fs.statSync(file).ino).toBe(ino);

    fs.truncateSync(file, 1000);
    expect(decisions({ HOME: home.root })).toEqual(['deny', 'pass']);
    expect(fs.statSync(file).size).toBeGreaterThan(1000);
  });

  test('changes no verdict when it cannot be written, or is switched off', () => {
    expect(decisions({ HOME: folder({ '.cache': 'a file' }).root })).toEqual(['deny', 'pass']);
    const home = folder();
    expect(decisions({ HOME: home.root, NODE_DISABLE_COMPILE_CACHE: '1' })).toEqual([
      'deny',
      'pass',
    ]);
    expect(cacheIn(home)).toEqual([]);
  });

  test('works in a Node older than 20.16, which has no getBuiltinModule', () => {
    const old = folder({ 'old.cjs': 'delete process.getBuiltinModule;' });
    const env = { HOME: old.root, NODE_OPTIONS: `--require ${old.at('old.cjs')}` };
    expect(decisions(env)).toEqual(['deny', 'pass']);
  });
});
