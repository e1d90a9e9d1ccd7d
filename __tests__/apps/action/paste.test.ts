import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { runAction } from '../../support/github/runner.js';
import { spawned } from '../../support/programs.js';
import { POLICY, SETTINGS } from '../../support/github/scenario.js';
import { DIST, ENVIRONMENT, folder, repository, ROOT } from '../../support/repository.js';

const ARCHIVE = '/tools/checkrein/archive/v1.tar.gz';
const requests = [];
let server, serverUrl;

// One server is both the GitHub that holds the Action and a registry that holds nothing.
beforeAll(async () => {
  const copy = folder();
  fs.cpSync(DIST, copy.at('checkrein-1/dist'), { recursive: true });
  fs.cpSync(path.join(ROOT, 'package.json'), copy.at('checkrein-1/package.json'));
  const archive = execFileSync('tar', ['cz', 'checkrein-1'], {
    cwd: copy.root,
    maxBuffer: Infinity,
  });

  server = http.createServer(({ url }, response) => {
    requests.push(url);
    if (url === ARCHIVE) response.end(archive);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  serverUrl = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());

const commandIn = (summary) => /```sh\n(.*)\n```/.exec(summary)[1];

function paste(project, command) {
  const npm = {
    npm_config_registry: `${serverUrl}/registry/`,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    // The default from npm 12 on.
    npm_config_allow_remote: 'none',
  };
  return spawned('sh', ['-c', command], { cwd: project.root, env: { ...ENVIRONMENT, ...npm } });
}

function unsynced(file = 'checkrein.toml') {
  const project = repository({ [file]: POLICY });
  project.commit();
  return project;
}

test("the Action's command repairs the drift from the Action's own archive", async () => {
  const project = unsynced();
  const env = {
    GITHUB_SERVER_URL: serverUrl,
    GITHUB_ACTION_REPOSITORY: 'tools/checkrein',
    GITHUB_ACTION_REF: 'v1',
  };
  const command = commandIn((await runAction(project, { env })).summary);

  // A copy that npx fetched names the same address in its own summary.
  const own = await paste(project, command.replace(/sync$/, 'check --format markdown'));
  expect(commandIn(own.log)).toBe(command);

  expect((await paste(project, command)).status).toBe(0);
  expect(project.check().exit).toBe(0);
  expect(new Set(requests)).toEqual(new Set([ARCHIVE]));
});

test.each([
  ['check', (project) => project.run('-C', 'my app', 'check', '--format', 'markdown').stdout],
  ['the Action', async (project) => (await runAction(project, { inputs: { path: '*' } })).summary],
])('%s, run from a clone, names that clone', async (_, summaryOf) => {
  const project = unsynced('my app/checkrein.toml');
  const command = commandIn(await summaryOf(project));
  expect(command).toMatch(/^node /);
  expect((await paste(project, command)).status).toBe(0);
  expect(project.exists(`my app/${SETTINGS}`)).toBe(true);
});
