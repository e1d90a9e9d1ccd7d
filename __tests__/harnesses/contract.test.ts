import { describe, expect, test } from '@jest/globals';
import { matrixOf } from '../../src/harnesses/matrix.js';
import { HARNESSES } from '../../src/harnesses/registry.js';
import { check, sync } from '../../src/apps/library.js';
import { ask, deny, listing, server } from '../support/policies.js';
import { repository } from '../support/repository.js';

const RULES = [
  deny({ command: ['git', ['push', 'pull'], '--force'], reason: 'It says "no".' }),
  deny({ command: ['npm', 'publish'], exact: true }),
  ask({ command: ['terraform', 'apply'] }),
  deny({ read: ['.env', 'secrets/**', '~/.ssh/**'] }),
  ask({ edit: ['infra/**/*.tf'] }),
  deny({ mcp: 'local:drop' }),
  deny({ mcp: 'remote:*' }),
  ask({ mcp: 'local:write' }),
].join('');

const SERVERS =
  server('local', { command: 'node', args: ['server.mjs'], env: { MODE: 'safe' } }) +
  server('remote', { url: 'https://example.com/mcp' });

/** The team's own content, as untidy as this harness lets it be. */
function handWritten({ format, rejects }) {
  const mark = rejects.includes('bom') ? '' : '\uFEFF';
  if (format === 'toml') return `${mark}# Café\r\n[notes]\r\nsize   = 20.0 # why\r\n`;
  const comment = rejects.includes('comment') ? '' : '// Café\r\n';
  return `${mark}${comment}{\r\n\t"permissions" : { "allow": [], "deny": [] }\r\n}`;
}

const isSubsequence = (part, whole) =>
  part
    .split('')
    .reduce((from, character) => (from < 0 ? from : whole.indexOf(character, from) + 1 || -1), 0) >=
  0;

describe.each(HARNESSES.map((harness) => [harness.id, harness]))('%s', (id, harness) => {
  function synced(files = {}) {
    const project = repository({ 'checkrein.toml': listing(id) + RULES + SERVERS, ...files });
    const { status, findings } = sync({ cwd: project.root, acceptUnenforced: true });
    expect({ status, errors: findings.filter(({ severity }) => severity === 'error') }).toEqual({
      status: 'synced',
      errors: [],
    });
    return project;
  }
  const writtenFiles = (project) => Object.keys(project.json('checkrein.lock').files);

  test('every kind of rule has a level, a mechanism and, unless it is full, a caveat', () => {
    for (const { level, mechanism, caveat } of matrixOf(harness)) {
      expect(mechanism === 'none').toBe(level === 'unsupported');
      expect(caveat === '').toBe(level === 'full');
    }
  });

  test('a rule is either in place or reported', () => {
    const { coverage, findings } = check({ cwd: synced().root });
    const reported = findings
      .filter(({ check }) => check === 'rule-unenforced')
      .map(({ rule }) => rule);
    expect(coverage).toHaveLength(8);
    expect(coverage.filter(({ inPlace }) => !inPlace).map(({ rule }) => rule)).toEqual(reported);
  });

  test('nothing that it writes allows anything', () => {
    const project = synced();
    for (const file of writtenFiles(project))
      expect(project.read(file)).not.toMatch(/[:=] "allow"|"allow": \[\s*"|: true/);
  });

  test('a second sync changes nothing', () => {
    const project = synced();
    const before = project.snapshot();
    expect(sync({ cwd: project.root }).changes).toEqual([]);
    expect(project.snapshot()).toEqual(before);
  });

  test('line ends are no drift', () => {
    const project = synced();
    for (const [file, text] of Object.entries(project.snapshot()))
      project.write(file, text.replaceAll('\n', '\r\n'));
    expect(check({ cwd: project.root })).toMatchObject({ status: 'clean', changes: [] });
  });

  test('losing any file is an error, with the lock or without', () => {
    for (const file of writtenFiles(synced())) {
      const project = synced();
      project.remove(file);
      expect(check({ cwd: project.root }).status).toBe('findings');
      project.remove('checkrein.lock');
      expect(check({ cwd: project.root }).status).toBe('findings');
    }
  });

  test("the team's bytes survive, and come back whole when the policy is emptied", () => {
    const specs = writtenFiles(synced()).map((file) =>
      harness.files.find(({ path }) => path === file),
    );
    const shared = specs.filter(({ header }) => header === undefined);
    const suits = (spec) =>
      spec.path.includes('opencode')
        ? handWritten(spec).replace('permissions', 'notes')
        : handWritten(spec);
    const theirs = Object.fromEntries(shared.map((spec) => [spec.path, suits(spec)]));

    const project = synced(theirs);
    for (const [file, text] of Object.entries(theirs))
      expect(isSubsequence(text, project.read(file))).toBe(true);

    project.write('checkrein.toml', listing(id));
    sync({ cwd: project.root });
    const { 'checkrein.toml': _policy, 'checkrein.lock': _lock, ...left } = project.snapshot();
    expect(left).toEqual(theirs);
  });
});
