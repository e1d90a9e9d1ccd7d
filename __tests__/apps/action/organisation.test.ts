import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { spawned } from '../../support/programs.js';
import { TOKEN } from '../../support/github/server.js';
import { withSharedPolicy } from '../../support/github/shared-policy.js';
import { DIST, ENVIRONMENT, folder, ROOT } from '../../support/repository.js';

const workflow = parse(
  fs.readFileSync(path.join(ROOT, 'examples/workflows/organisation.yml'), 'utf8'),
);

/** Runs the one script of a job of the shipped workflow, as the runner would. */
function runScript(job, workspace, env) {
  const step = workflow.jobs[job].steps.find(({ run }) => run);
  const script = folder({ script: step.run }).at('script');
  const [command, ...args] = (step.shell ?? 'bash -e {0}').split(' ');
  const options = {
    cwd: workspace.root,
    env: { ...ENVIRONMENT, ...workflow.env, PROPOSE: 'false', ...env },
  };
  return spawned(
    command,
    args.map((word) => word.replace('{0}', script)),
    options,
  );
}

async function plan(list) {
  const workspace = folder({ 'repositories.txt': list, output: '' });
  const result = await runScript('plan', workspace, { GITHUB_OUTPUT: workspace.at('output') });
  return {
    ...result,
    batches: JSON.parse(workspace.read('output').slice('batches='.length) || '[]'),
  };
}

describe('the plan', () => {
  test.each([3, 256, 257, 5000])('deals %d repositories into at most 256 jobs', async (count) => {
    const names = Array.from({ length: count }, (_, index) => `acme/app-${index}`);
    const { batches } = await plan(
      `\uFEFF# Ours\r\n\r\n${names.join('\r\n')}\r\n${names[0]} # again`,
    );
    expect(batches.length).toBeLessThanOrEqual(256);
    expect(batches.length).toBeGreaterThanOrEqual(Math.min(count, 128));
    expect(batches.flatMap((batch) => batch.split(' '))).toEqual(names);
  });

  test.each(['# none\n', 'app\n', 'acme/*\n', 'acme/..\n'])('refuses the list %j', async (list) => {
    const { status, log } = await plan(list);
    expect(status).toBe(1);
    expect(log).toContain('Error: repositories.txt needs');
  });
});

test('the scan and the report tell each repository apart, and fail', async () => {
  const world = await withSharedPolicy({ reader: TOKEN });
  world.dev.git('push', '--quiet', world.github.host('acme/clean', TOKEN), 'main');
  world.dev.replace('checkrein.toml', world.include, '');
  world.dev.sync();
  world.push();

  const names = ['acme/gone', 'acme/app', 'acme/clean'];
  const workspace = folder({ 'repositories.txt': names.join('\n'), summary: '' });
  workspace.link('checkrein/dist', DIST);
  const env = {
    GITHUB_EVENT_NAME: 'schedule',
    GITHUB_REPOSITORY: 'acme/security',
    GITHUB_SERVER_URL: world.github.serverUrl,
    GITHUB_API_URL: world.github.apiUrl,
    GITHUB_STEP_SUMMARY: workspace.at('summary'),
  };

  const scan = await runScript('scan', workspace, { ...env, TOKEN, BATCH: names.join(' ') });
  expect(scan.status).toBe(0);
  expect(scan.log).not.toContain(TOKEN);
  expect(workspace.json('reports/acme+clean.json')).toMatchObject({
    repository: 'acme/clean',
    status: 'clean',
    findings: [],
  });
  expect(workspace.json('reports/acme+app.json').findings).toMatchObject([
    { check: 'policy-required' },
  ]);

  expect((await runScript('report', workspace, env)).status).toBe(1);
  expect(workspace.read('summary')).toMatch(/acme\/gone.*no report/i);
  expect(workspace.read('summary')).toMatch(/acme\/clean.*clean/i);
});

test('with `propose`, it opens the adoption pull request and pauses only after one', async () => {
  const world = await withSharedPolicy({ reader: TOKEN });
  expect(world.dev.run('remove').status).toBe(0);
  world.dev.remove('checkrein.toml');
  world.push();

  const workspace = folder({ 'bin/sleep': '#!/bin/sh\necho "slept $1"\n' });
  fs.chmodSync(workspace.at('bin/sleep'), 0o755);
  workspace.link('checkrein/dist', DIST);
  const scan = (BATCH) =>
    runScript('scan', workspace, {
      PATH: `${workspace.at('bin')}:${ENVIRONMENT.PATH}`,
      GITHUB_EVENT_NAME: 'workflow_dispatch',
      GITHUB_REF: 'refs/heads/trunk',
      GITHUB_SERVER_URL: world.github.serverUrl,
      GITHUB_API_URL: world.github.apiUrl,
      PROPOSE: 'true',
      TOKEN,
      BATCH,
    });

  expect((await scan('acme/app')).log).toContain('slept 60');
  expect(world.github.pulls).toMatchObject([
    { title: expect.stringMatching(/^Adopt/), base: { ref: 'main' } },
  ]);
  const writes = world.github.requests.filter(({ write }) => write).length;
  expect((2 * writes * 3600) / workflow.env.PAUSE_SECONDS).toBeLessThanOrEqual(500);

  world.merge(world.github.pulls[0]);
  expect((await scan('acme/app')).log).not.toContain('slept');
});
