import fs from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, test } from '@jest/globals';
import { ask, deny, listing } from '../support/policies.js';
import { repository, ROOT } from '../support/repository.js';

const REFERENCE = fs.readFileSync(`${ROOT}/conformance/cases/reference.toml`, 'utf8');
const denials = (count) =>
  Array.from({ length: count }, (_, n) => deny({ command: [`tool-${n}`, 'run'] })).join('');
const projectOf = (policy) => repository({ 'checkrein.toml': policy, 'server.mjs': '' });
const linesOf = ({ stdout }) => stdout.trimEnd().split('\n');

describe('a policy of 35 rules that was never synced', () => {
  const project = projectOf(REFERENCE + denials(30));
  const SUMMED_UP = "35 rules are not yet in 4 agents' files.";

  test('is one entry for each cause, and the worst comes first', () => {
    const lines = linesOf(project.run('check'));
    expect(lines[0]).toBe(`error rule-missing: ${SUMMED_UP} Run \`checkrein sync\`.`);
    expect(lines.length).toBeLessThanOrEqual(25);
  });

  test('likewise in annotations and the summary', () => {
    const annotations = linesOf(project.run('check', '--format=github'));
    expect(annotations.filter((line) => line.includes('title=rule-missing'))).toHaveLength(1);
    expect(project.run('check', '--format=markdown').stdout).toContain(SUMMED_UP);
  });

  test('--verbose lists each finding of the JSON', () => {
    const listed = project.run('check', '--verbose').stdout.match(/ error rule-missing /g);
    expect(listed).toHaveLength(project.findings('rule-missing').length);
  });

  test('its first sync fits a screen', () => {
    const lines = linesOf(projectOf(REFERENCE + denials(30)).sync());
    expect(lines.length).toBeLessThanOrEqual(25);
    expect(lines.join(' ')).toContain('What gets past the rules');
  });
});

describe('one more rule', () => {
  function withRule(policy, rule) {
    const project = projectOf(policy);
    project.sync();
    project.write('checkrein.toml', policy + rule);
    return project;
  }

  test('leaves the others in place, and brings no caveat that was said before', () => {
    const project = withRule(REFERENCE, ask({ command: ['npm', 'publish'] }));
    const absent = project.check().coverage.filter(({ inPlace }) => !inPlace);
    expect([...new Set(absent.map(({ rule }) => rule))]).toEqual(['ask command npm publish']);

    const lines = linesOf(project.sync());
    expect(lines.length).toBeLessThanOrEqual(12);
    expect(lines.join(' ')).not.toContain('gets past');
  });

  test('of a new kind brings its own caveat alone', () => {
    const project = withRule(listing('claude') + denials(1), deny({ edit: ['infra/'] }));
    const said = project.sync().stdout.replace(/\s+/g, ' ');
    expect(said).toContain('A script can still write the file.');
    expect(said).not.toContain('leading words');
  });
});

describe('a note that stays true', () => {
  const NOTE = 'Copilot CLI and VS Code read .mcp.json too';
  const policyFor = (...agents) =>
    `${listing('claude', 'copilot', 'vscode')}[servers.docs]\nurl = "https://docs.example.com"\nharnesses = ${JSON.stringify(agents)}\n`;

  test('is said once, and stays in the JSON and under --verbose', () => {
    const project = projectOf(policyFor('claude'));
    expect(project.sync().stdout).toContain(NOTE);
    expect(linesOf(project.sync())).toEqual(['Already in sync. Nothing to change.']);
    expect(project.sync('--verbose').stdout).toContain(NOTE);
    expect(JSON.parse(project.sync('--format=json').stdout).notes.join()).toContain(NOTE);

    project.write('checkrein.toml', `${policyFor('claude')}[servers.other]\ncommand = "other"\n`);
    expect(project.sync().stdout).not.toContain('Take note');
  });

  test('is news when only the lock changes', () => {
    const project = projectOf(policyFor('claude', 'copilot'));
    project.sync();
    project.write('checkrein.toml', policyFor('claude'));
    expect(project.sync().stdout).toContain(NOTE);
  });
});

test('a file that many folders get is one entry, unless with --verbose', () => {
  const packages = Array.from({ length: 20 }, (_, n) => [`packages/p${n}/package.json`, '{}']);
  const policy = `${listing('claude')}folders = ["packages/*"]\n${denials(1)}`;
  const project = repository({ 'checkrein.toml': policy, ...Object.fromEntries(packages) });
  expect(linesOf(project.sync())[0]).toMatch(
    / \.claude\/settings\.json, \*\/\.claude\/settings\.json \(20 folders\)/,
  );

  project.write('checkrein.toml', policy + deny({ command: ['make'] }));
  expect(project.sync('--verbose').stdout.match(/^updated .*settings\.json$/gm)).toHaveLength(21);
});

test('rules that only the guard enforces are said to be missing too', () => {
  const policy = `${listing('copilot')}guard = true\n${denials(5)}`;
  const project = projectOf(policy);
  expect(project.run('check').stdout).toContain('The guard lacks 5 rules.');

  project.sync();
  project.write('checkrein.toml', policy + deny({ command: ['make'] }));
  expect(project.run('check').stdout).toContain('The guard lacks the rule `deny command make`.');
});

test("an agent's gaps are one line and one exception, which does not cover a later rule", () => {
  const project = projectOf(listing('claude', 'vscode') + denials(22));
  expect(linesOf(project.run('sync'))[0]).toContain('VS Code cannot enforce 22 rules');

  project.sync('--accept-unenforced');
  const [entry, ...others] = parse(project.read('checkrein.toml')).accept;
  expect([entry.harness, entry.rules.length, others]).toEqual(['vscode', 22, []]);
  expect(project.check().exit).toBe(0);

  project.replace('checkrein.toml', 'command = ["tool-3","run"]', 'command = ["later"]');
  expect(project.findings('rule-unenforced').filter(({ accepted }) => !accepted)).toMatchObject([
    { rule: 'deny command later', severity: 'error' },
  ]);
  expect(project.findings('accept-stale')).toMatchObject([{ rule: 'deny command tool-3 run' }]);
});

test('a cell of the summary says what holds', () => {
  const project = projectOf(REFERENCE);
  project.sync();
  const row = (rule) =>
    linesOf(project.run('check', '--format=markdown'))
      .find((line) => line.includes(rule))
      .match(/blocks|asks|guard only/g);
  expect(row('terraform apply')).toEqual(['asks', 'asks', 'asks', 'asks', 'guard only']);
  expect(row('infra/prod')).toEqual(['blocks', 'guard only', 'blocks', 'blocks', 'guard only']);
});
