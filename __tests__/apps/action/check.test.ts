import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { runAction } from '../../support/github/runner.js';
import { POLICY, SETTINGS } from '../../support/github/scenario.js';
import { folder, repository, ROOT } from '../../support/repository.js';

const manifest = parse(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8'));
const RULE = '"Bash(git push --force *)"';

function committed(files = {}) {
  const project = repository({ 'checkrein.toml': POLICY, ...files });
  project.sync();
  project.commit();
  return project;
}

function withRuleRemoved() {
  const project = committed();
  project.replace(SETTINGS, RULE, '');
  project.commit();
  return project;
}

test('with no input and no token: clean, an annotated failure, and clean again', async () => {
  const project = committed();
  expect(await runAction(project)).toMatchObject({
    status: 0,
    annotations: [],
    outputs: { errors: '0', warnings: '0', drift: 'false', 'pull-request-operation': 'none' },
  });

  project.replace(SETTINGS, RULE, '');
  const commit = project.commit();
  const env = { GITHUB_ACTION_REPOSITORY: 'tools/checkrein', GITHUB_ACTION_REF: 'v1' };
  const failed = await runAction(project, { env });
  expect(failed).toMatchObject({
    status: 1,
    annotations: [{ name: 'error', file: SETTINGS, line: '3', title: 'rule-missing (claude)' }],
    outputs: { errors: '1', drift: 'true' },
  });
  expect(failed.summary).toMatch(/^npx .*\/tools\/checkrein\/archive\/v1\.tar\.gz\S* sync$/m);
  expect(failed.summary).toContain(`/acme/app/blob/${commit}/${SETTINGS}#L3`);
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');

  project.sync();
  project.commit();
  expect((await runAction(project)).status).toBe(0);
});

test('action.yml has the defaults and the outputs of the program, and the manual has both', async () => {
  const project = withRuleRemoved();
  const defaults = Object.entries(manifest.inputs).map(([name, input]) => [
    name,
    input.default ?? '',
  ]);
  const stated = await runAction(project, { inputs: Object.fromEntries(defaults) });
  expect(stated).toEqual(await runAction(project));
  expect(Object.keys(stated.outputs)).toEqual(Object.keys(manifest.outputs));

  const manual = fs.readFileSync(path.join(ROOT, 'docs/action.md'), 'utf8');
  const rows = manual.slice(0, manual.indexOf('## Permissions')).match(/(?<=^\| `)[\w-]+/gm);
  expect(rows).toEqual([...Object.keys(manifest.inputs), ...Object.keys(manifest.outputs)]);
});

describe('the verdict is on the files as committed', () => {
  test('a sync in an earlier step hides nothing', async () => {
    const project = withRuleRemoved();
    project.sync();
    const run = await runAction(project);
    expect(run).toMatchObject({ status: 1, outputs: { errors: '1', drift: 'true' } });
    expect(run.summary).toContain(`An earlier step changed \`${SETTINGS}\``);
  });

  test('nor do files that the sync created, in a project below the root', async () => {
    const project = repository({ 'app/checkrein.toml': POLICY });
    project.commit();
    expect(project.run('-C', 'app', 'sync').status).toBe(0);
    expect((await runAction(project, { inputs: { path: 'app' } })).status).toBe(1);
  });

  test('what a build left behind is of no account', async () => {
    const project = committed({ 'src/a.js': '' });
    project.write('src/a.js', 'changed');
    project.write('.claude/notes.txt', 'new');
    expect(await runAction(project)).toMatchObject({ status: 0, annotations: [] });
  });

  test('files that came without git are judged as they are', async () => {
    expect((await runAction(folder({ 'checkrein.toml': POLICY }))).outputs.drift).toBe('true');
  });
});

test('strict and fail-on make a warning fail, and fail: false makes nothing fail', async () => {
  const project = committed({ '.mcp.json': { mcpServers: { extra: { command: 'extra' } } } });
  const run = (inputs) => runAction(project, { inputs });

  expect(await run({})).toMatchObject({ status: 0, outputs: { errors: '0', warnings: '1' } });
  expect((await run({ strict: 'True' })).status).toBe(1);
  const raised = { 'fail-on': 'policy-weakened,\n server-undeclared' };
  expect(await run(raised)).toMatchObject({ status: 1, outputs: { errors: '1' } });
  expect(await run({ ...raised, fail: false })).toMatchObject({
    status: 0,
    outputs: { errors: '1' },
  });
});

test('path takes lines, globs and absolute folders, and counts each project once', async () => {
  const project = repository({
    'apps/a/checkrein.toml': POLICY,
    'apps/b/checkrein.toml': POLICY,
    'apps/README.md': '',
    'tools/checkrein.toml': POLICY,
    'other/checkrein.toml': POLICY,
  });
  project.commit();
  const run = await runAction(project, {
    inputs: { path: ['apps/*\r', '', './apps/a/', project.at('tools')] },
  });
  expect(run.annotations.map(({ file }) => path.dirname(file))).toEqual([
    'apps/a',
    'apps/b',
    'tools',
  ]);
});

test.each([
  [{ path: 'absent' }, /no folder/],
  [{ path: 'absent/*' }, /matches no folder/],
  [{ strict: 'yes' }, /`strict` must be true or false/],
  [{ 'fail-on': 'policy-weakend' }, /policy-weakened/],
  [{ 'fix-branch': 'a b' }, /must be a branch name/],
  [{ require: 'policies' }, /OWNER\/REPO/],
  [{ 'sarif-file': 'checkrein.toml/out.sarif' }, /Could not write/],
])(
  'the wrong input %j fails, even with fail: false, and leaves a report',
  async (inputs, message) => {
    const project = committed();
    const run = await runAction(project, {
      inputs: { ...inputs, fail: false, 'report-file': 'out.json' },
    });
    expect(run.status).toBe(1);
    expect(run.annotations).toMatchObject([
      { name: 'error', message: expect.stringMatching(message) },
    ]);
    expect(project.json('out.json')).toMatchObject({ status: 'failed', repository: 'acme/app' });
  },
);

test('report-file is what check prints, and sarif-file has the same findings', async () => {
  const project = withRuleRemoved();
  const { exit: _, ...printed } = project.check();
  await runAction(project, {
    inputs: { 'report-file': 'out/r.json', 'sarif-file': 'out/r.sarif' },
  });
  expect(project.json('out/r.json')).toEqual({ ...printed, repository: 'acme/app' });
  expect(project.json('out/r.sarif').runs[0].results).toMatchObject([{ ruleId: 'rule-missing' }]);
});

test("annotations stay within the runner's cap, with the Action's own among them", async () => {
  const mistakes = Array.from({ length: 30 }, (_, index) => `[servers.broken-${index}]\n`);
  const project = repository({ 'checkrein.toml': POLICY + mistakes.join('') });
  project.commit();

  const run = await runAction(project, { inputs: { issue: true }, env: { GITHUB_REPOSITORY: '' } });
  expect(run.annotations).toHaveLength(10);
  expect(run.annotations[0].message).toContain('tracking issue');
  expect(run.outputs.errors).toBe('30');
});

test('the name of a folder cannot inject a workflow command or HTML', async () => {
  const name = 'x\n::add-mask::y ##[error]z <img src=x>';
  const project = repository({ [`apps/${name}/checkrein.toml`]: POLICY });
  project.commit();
  expect(project.run('-C', `apps/${name}`, 'sync').status).toBe(0);

  const run = await runAction(project, { inputs: { path: 'apps/*' } });
  expect(run.commands.map(({ name }) => name)).toEqual(['warning', 'error']);
  expect(run.log).not.toContain('##[');
  expect(run.summary.replace(/(`+)[^]*?\1/g, '')).not.toContain('<img');
});
