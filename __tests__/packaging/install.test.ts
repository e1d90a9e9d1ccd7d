import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { RELEASE_DIST, ENVIRONMENT, folder, repository, ROOT } from '../support/repository.js';

const POLICY = `harnesses = ["claude", "gemini"]
guard = true

[[policy.rules]]
effect = "deny"
command = ["git", "push", "--force"]

[servers.docs]
url = "https://mcp.example.com/mcp"
`;

// Offline and with an empty cache, npm fails if it needs any other package.
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--offline', '--silent'], {
    cwd,
    env: ENVIRONMENT,
    encoding: 'utf8',
  });

const run = (cwd, command, args, input = '') =>
  spawnSync(command, args, { cwd, env: ENVIRONMENT, input, encoding: 'utf8' });

/** The project as a fresh clone has it. */
let clone;
beforeAll(() => {
  clone = repository();
  const local = ['.build', '.git', 'coverage', 'dist', 'node_modules'];
  for (const name of fs.readdirSync(ROOT).filter((name) => !local.includes(name))) {
    fs.cpSync(path.join(ROOT, name), clone.at(name), { recursive: true, verbatimSymlinks: true });
  }
  fs.cpSync(RELEASE_DIST, clone.at('dist'), { recursive: true });
  clone.commit();
});

describe.each([
  ['a tarball', () => clone.at(npm(clone.root, 'pack').trim())],
  ['a git URL', () => `git+${pathToFileURL(clone.root).href}#main`],
])('installed from %s', (_, source) => {
  let user;
  beforeAll(() => {
    user = folder({ 'package.json': { private: true, type: 'module' } });
    npm(user.root, 'install', '--allow-git=root', source());
  });
  const checkrein = (project, ...args) =>
    run(project.root, user.at('node_modules/.bin/checkrein'), args);

  test('it brings no other package, and nothing that only its developers need', () => {
    const visible = (name) =>
      fs.readdirSync(user.at(name)).filter((entry) => !entry.startsWith('.'));
    expect(visible('node_modules')).toEqual(['checkrein']);
    const shipped = visible('node_modules/checkrein').filter((name) => !name.endsWith('.md'));
    expect(shipped).toEqual(['LICENSE', 'dist', 'package.json', 'schema']);
    expect(visible('node_modules/checkrein/dist')).toEqual(['cli', 'library', 'vendored']);
  });

  test('the command syncs, finds a dropped rule and repairs it', () => {
    const project = repository({ 'checkrein.toml': POLICY });
    expect(checkrein(project, '--version').stdout).toContain(clone.json('package.json').version);
    expect(checkrein(project, 'sync').status).toBe(0);
    expect(checkrein(project, 'check').status).toBe(0);

    project.replace('.claude/settings.json', 'git push --force', 'git status');
    const { status, stdout } = checkrein(project, 'check');
    expect(status).toBe(1);
    expect(stdout).toContain('rule-missing');

    expect(checkrein(project, 'sync').status).toBe(0);
    expect(checkrein(project, 'check').status).toBe(0);
  });

  test('it takes a new repository from init to a green check', () => {
    const project = repository();
    const steps = [['init'], ['sync'], ['check', '--strict']];
    expect(steps.map((words) => checkrein(project, ...words).status)).toEqual([0, 0, 0]);
  });

  test('the guard that it writes refuses a call with nothing installed', () => {
    const project = repository({ 'checkrein.toml': POLICY });
    checkrein(project, 'sync');
    const call = { tool_name: 'Bash', tool_input: { command: 'env git push origin main --force' } };
    const { stdout } = run(
      project.root,
      'node',
      ['.checkrein/guard.mjs', 'claude'],
      JSON.stringify(call),
    );
    expect(stdout).toContain('"deny"');
  });

  test('the library type-checks with no other types at hand, and runs', () => {
    const project = repository({ 'checkrein.toml': POLICY });
    user.write(
      'main.ts',
      `import { check, harnesses, listMcpServers, sync, type Report } from 'checkrein';
      const cwd = ${JSON.stringify(project.root)};
      const before: Report = check({ cwd });
      const statuses: string[] = [before.status, sync({ cwd }).status, check({ cwd }).status];
      const servers: string[] = listMcpServers({ cwd }).map((server) => server.name);
      // @ts-expect-error The types are real ones, not any.
      const wrong: number = harnesses[0].id;
      console.log(JSON.stringify({ statuses, servers, first: wrong }));`,
    );
    const tsc = path.join(ROOT, 'node_modules/typescript/bin/tsc');
    const flags = ['--strict', '--module', 'nodenext', '--skipDefaultLibCheck'];
    const compiled = run(user.root, 'node', [tsc, ...flags, 'main.ts']);
    expect(compiled).toMatchObject({ status: 0, stdout: '' });

    expect(JSON.parse(run(user.root, 'node', ['main.js']).stdout)).toEqual({
      statuses: ['findings', 'synced', 'clean'],
      servers: ['docs', 'docs'],
      first: 'claude',
    });
  });

  test.each([
    ['cli/licenses.txt', 'smol-toml'],
    ['cli/licenses.txt', 'yaml'],
    ['library/licenses.txt', 'zod'],
    ['vendored/guard.mjs', 'unbash'],
    ['vendored/contract-server.mjs', '@modelcontextprotocol/sdk'],
  ])('%s keeps the licence of %s', (file, name) => {
    const licence = fs.readFileSync(path.join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8');
    const copyright = /^Copyright.*/m.exec(licence)?.[0];
    expect(user.read(`node_modules/checkrein/dist/${file}`).includes(copyright)).toBe(true);
  });
});
