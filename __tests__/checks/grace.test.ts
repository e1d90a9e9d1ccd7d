import { describe, expect, test } from '@jest/globals';
import { examine } from '../../src/checks/examination/examine.js';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { isLaterRelease, RELEASE } from '../../src/lib/release.js';
import { openProject } from '../../src/plan/project/open.js';
import { listing, NO_FORCE_PUSH } from '../support/policies.js';
import { repository } from '../support/repository.js';
import { compareWithBase } from '../../src/checks/comparison/compare.js';

const LOCK = 'checkrein.lock';

function syncedBy(release) {
  const project = repository({ 'checkrein.toml': listing('claude') + NO_FORCE_PUSH });
  project.sync();
  project.write(LOCK, { ...project.json(LOCK), release });
  return project;
}

/** The verdict on a project with one more finding, of a check that gives errors. */
function verdict(project, since, { base, ...options } = {}) {
  const at = { file: 'checkrein.toml' };
  const drafts = [{ check: 'rule-overridden', at, message: 'A fault.', repair: 'Mend it.', since }];
  const opened = openProject(diskWorkspace(project.root));
  const { status, findings } = examine(opened, {
    ...options,
    comparison: base && compareWithBase(opened, base),
    drafts,
  });
  const { severity, newIn } = findings.find(({ check }) => check === 'rule-overridden');
  return [status, severity, newIn];
}

describe('a finding that is newer than the lock', () => {
  test('is a warning that --strict lets pass, and only --fail-on raises', () => {
    const project = syncedBy('1.0.0');
    expect(verdict(project, '1.1.0', { strict: true })).toEqual(['clean', 'warning', '1.1.0']);
    expect(verdict(project, '1.1.0', { failOn: ['rule-overridden'] })[0]).toBe('findings');
    expect(verdict(project, undefined)).toEqual(['findings', 'error', undefined]);
  });

  test('counts in full after a sync, even one with no file to change', () => {
    const project = syncedBy('1.0.0');
    expect(project.check()).toMatchObject({ exit: 0, findings: [], changes: [] });
    project.sync();
    expect(project.json(LOCK).release).toBe(RELEASE);
    expect(verdict(project, '1.1.0')).toEqual(['findings', 'error', undefined]);
  });

  test('counts in full when a pull request has only turned the number back', () => {
    const base = { workspace: diskWorkspace(syncedBy(RELEASE).root) };
    expect(verdict(syncedBy('1.0.0'), '1.1.0', { base })).toEqual(['findings', 'error', undefined]);
  });
});

test('in an audit, which has no lock, a new finding is an ordinary warning', () => {
  const project = repository({ '.claude/settings.json': {} });
  expect(verdict(project, '1.1.0')).toEqual(['clean', 'warning', undefined]);
  expect(verdict(project, '1.1.0', { strict: true })[0]).toBe('findings');
});

test.each([
  ['1.10.0', '1.9.0', true],
  ['1.1.0', '1.1.0', false],
  ['1.1.0', '1.1.0-rc.1', false],
  ['1.1.0', '2.0.0', false],
])('%s is later than %s: %s', (release, than, expected) => {
  expect(isLaterRelease(release, than)).toBe(expected);
});
