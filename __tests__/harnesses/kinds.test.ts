import { describe, expect, test } from '@jest/globals';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { shapesOf } from '../../src/harnesses/common/rules/shapes.js';
import { SHAPES } from '../../src/harnesses/matrix.js';
import { HARNESS_IDS } from '../../src/model/harness-ids.js';
import { openProject } from '../../src/plan/project/open.js';
import { ask, deny, listing, server } from '../support/policies.js';
import { repository } from '../support/repository.js';

/**
 * A rule of every shape, a call that it must stop, and the nearest call that it must not. The types
 * make `SHAPES` name every kind of subject and every modifier. No sample meets another's rule.
 */
const SAMPLES = {
  command: {
    rule: { command: ['git', ['push', 'pull'], '--force'] },
    stops: 'git pull --force origin',
    neighbour: 'git push --force-with-lease',
  },
  'exact command': {
    rule: { command: ['npm', 'publish'], exact: true },
    stops: 'npm publish',
    neighbour: 'npm publish --dry-run',
  },
  read: { rule: { read: ['secrets/**'] }, stops: 'secrets/a/key', neighbour: 'secrets.md' },
  'home read': { rule: { read: ['~/.ssh/'] }, stops: '~/.ssh/id', neighbour: '~/.sshrc' },
  edit: { rule: { edit: ['infra/*.tf'] }, stops: 'infra/main.tf', neighbour: 'infra/main.md' },
  'home edit': { rule: { edit: ['~/.zshrc'] }, stops: '~/.zshrc', neighbour: '~/.zshenv' },
  'mcp tool': { rule: { mcp: 'db:drop' }, stops: 'db:drop', neighbour: 'db:dropped' },
  'mcp pattern': { rule: { mcp: 'db:delete_*' }, stops: 'db:delete_row', neighbour: 'db:delete' },
  'mcp server': { rule: { mcp: 'mail:*' }, stops: 'mail:send', neighbour: 'mailbox:send' },
  fetch: {
    rule: { fetch: ['*.paste.example'] },
    stops: 'a.paste.example',
    neighbour: 'paste.example',
  },
  'tool web_search': { rule: { tool: 'web_search' }, stops: 'web_search', neighbour: 'web_fetch' },
  wildcard: {
    rule: { command: ['aws', '*', 'delete-*'] },
    stops: 'aws rds delete-db-instance',
    neighbour: 'aws s3 ls delete-me',
  },
  assignment: {
    rule: { command: ['HUSKY=0', 'git', 'commit'] },
    stops: 'HUSKY=0 git commit',
    neighbour: 'HUSKY=1 git commit',
  },
  pipe: { rule: { command: ['curl', '|', 'sh'] }, stops: 'curl x | sh', neighbour: 'curl x; sh y' },
  containing: {
    rule: { command: ['psql'], containing: ['drop table'] },
    stops: 'psql -c "DROP TABLE a"',
    neighbour: 'psql -c "TABLE a"',
  },
  'absolute path': { rule: { read: ['//srv/key'] }, stops: '/srv/key', neighbour: 'srv/key' },
  outside: {
    rule: { edit: ['//**/*.conf'], outside: true },
    stops: '/etc/a.conf',
    neighbour: 'etc/a.conf',
  },
  deleting: {
    rule: { edit: ['data/'], deleting: true },
    stops: 'rm -r data',
    neighbour: 'rm data/a',
  },
  except: {
    rule: { read: ['*.vars'], except: ['sample.vars'] },
    stops: 'prod.vars',
    neighbour: 'sample.vars',
  },
};

/** These take in the neighbours of the others, and so have a project of their own. */
const CATCH_ALLS = {
  'any fetch': { rule: { fetch: ['*'] }, stops: 'example.com' },
  'tool web_fetch': { rule: { tool: 'web_fetch' }, stops: 'web_fetch' },
  'tool subagent': { rule: { tool: 'subagent' }, stops: 'subagent' },
};

const SERVERS = ['db', 'mail', 'mailbox'].map((name) => server(name, { command: name })).join('');

const ALL = { ...SAMPLES, ...CATCH_ALLS };

/** Each sample is an example of its rule, which `check` judges by the files that `sync` wrote. */
function projectOf(id, stated, guard, samples, examplesOf = (one) => [one.stops, one.neighbour]) {
  const rules = Object.entries(samples).map(([shape, sample]) => {
    const [blocks, passes] = examplesOf(sample);
    return stated({ id: shape, ...sample.rule, blocks: [blocks], passes: passes ? [passes] : [] });
  });
  const policy = `${listing(id)}guard = ${guard}\n${rules.join('')}${SERVERS}`;
  return repository({ 'checkrein.toml': policy });
}

test('every kind of subject and every modifier has a sample, which is of that shape', () => {
  expect(Object.keys(ALL).sort()).toEqual(SHAPES.toSorted());

  const { rules } = openProject(diskWorkspace(projectOf('claude', deny, false, ALL).root)).policy;
  const fitting = rules.filter((rule) => shapesOf(rule).includes(rule.name));
  expect(fitting.map(({ name }) => name)).toEqual(Object.keys(ALL));
});

test('a sample and its neighbour both fail when they change places', () => {
  const project = projectOf('claude', deny, true, SAMPLES, ({ stops, neighbour }) => [
    neighbour,
    stops,
  ]);
  project.sync();
  const failed = project.findings('rule-example-failed').map(({ rule }) => rule);
  expect(failed).toEqual(Object.keys(SAMPLES).flatMap((shape) => [shape, shape]));
});

describe.each(HARNESS_IDS)('%s', (id) => {
  test.each([
    ['deny', false, SAMPLES],
    ['ask', false, SAMPLES],
    ['deny', true, SAMPLES],
    ['ask', true, SAMPLES],
    ['deny', false, CATCH_ALLS],
    ['ask', true, CATCH_ALLS],
  ])(
    'stops each %s sample and not its neighbour, or says why not, with guard = %s',
    (effect, guard, samples) => {
      const project = projectOf(id, { deny, ask }[effect], guard, samples);
      project.sync('--accept-unenforced');
      const { findings, coverage } = project.check();

      const unexcused = findings.filter(({ accepted }) => !accepted);
      expect(unexcused.map(({ message }) => message)).toEqual([]);

      expect(coverage.map(({ rule }) => rule)).toEqual(Object.keys(samples));
      const declined = coverage.filter(({ level, caveat }) => level === 'unsupported' && caveat);
      expect(findings.map(({ check, rule }) => [check, rule])).toEqual(
        declined.map(({ rule }) => ['rule-unenforced', rule]),
      );
    },
  );
});
