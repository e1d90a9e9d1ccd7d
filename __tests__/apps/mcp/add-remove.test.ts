import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { CATALOGUE } from '../../../src/apps/mcp/catalogue.js';
import { repository, ROOT } from '../../support/repository.js';

const POLICY = '# Ours\nharnesses = ["claude", "codex", "copilot"] # three\n';
const TOKEN = ['ghp', 'q8Zr3kT0w5Ybn2Lx7Hc1q8Zr3kT0w5Ybn2Lx'].join('_');
const DOCS = fs.readFileSync(path.join(ROOT, 'docs/mcp.md'), 'utf8');
const projectWith = (policy = POLICY) => repository({ 'checkrein.toml': policy });

function added(...words) {
  const project = projectWith('harnesses = ["claude"]\n');
  const { status, output } = project.run('mcp', 'add', ...words);
  if (status !== 0) throw new Error(output);
  project.sync();
  return project.json('.mcp.json').mcpServers[words[0]];
}

describe('mcp add', () => {
  test('the whole catalogue syncs into the five agents with no finding, and is documented', () => {
    const project = projectWith(
      'harnesses = ["claude", "codex", "opencode", "gemini", "copilot"]\n',
    );
    for (const [name, { launch }] of CATALOGUE) {
      expect(project.run('mcp', 'add', name).status).toBe(0);
      const pinned = launch.url ?? launch.command.find((word) => /@\d+\.\d+\.\d+$/.test(word));
      expect(DOCS).toMatch(new RegExp(`\`${name}\` +\\| \`${pinned}\``));
    }
    project.sync();
    expect(Object.keys(project.json('.mcp.json').mcpServers)).toEqual([...CATALOGUE.keys()]);
    expect(project.check().findings.filter(({ server }) => server)).toEqual([]);
  });

  test('it appends, and says which variable to set', () => {
    const project = projectWith();
    expect(project.run('mcp', 'add', 'github').stdout).toContain('GITHUB_MCP_TOKEN');
    expect(project.read('checkrein.toml').startsWith(`${POLICY}\n[servers.github]\n`)).toBe(true);
  });

  test.each([
    [
      'github --env GITHUB_PERSONAL_ACCESS_TOKEN=MINE',
      { headers: { Authorization: 'Bearer ${MINE}' } },
    ],
    ['github --env GITHUB_MCP_TOKEN=MINE', { headers: { Authorization: 'Bearer ${MINE}' } }],
    ['notion --env NOTION_TOKEN=MINE', { env: { NOTION_TOKEN: '${MINE}' } }],
    [
      'a.b --env KEY -- node s.js --url x',
      { args: ['s.js', '--url', 'x'], env: { KEY: '${KEY}' } },
    ],
    [
      'old --url https://example.com/sse --transport sse --header X-Key:${KEY}',
      { type: 'sse', url: 'https://example.com/sse', headers: { 'X-Key': '${KEY}' } },
    ],
  ])('%s', (line, entry) => {
    expect(added(...line.split(' '))).toMatchObject(entry);
  });

  test('it warns of a harness that cannot take the server, which --harness leaves out', () => {
    const words = ['mcp', 'add', 'notion', '--env', 'NOTION_TOKEN=MINE'];
    expect(projectWith().run(...words).stderr).toContain('Codex');
    expect(projectWith().run(...words, '--harness', 'claude-code').stderr).toBe('');
  });

  test.each([
    [['unheard-of'], 'everything'],
    [[], 'everything'],
    [['a', '--url', 'https://example.com', '--', 'node'], 'not both'],
    [['a', '--url', 'example.com'], 'https://'],
    [['a', '--harness', 'emacs', '--', 'node'], 'emacs'],
    [['a', '--url', 'https://example.com', '--env', 'KEY'], '--header'],
    [['github', '--env', `GITHUB_MCP_TOKEN=${TOKEN}`], 'never its value'],
    [['a', '--env', 'PASSWORD=plum', '--', 'node'], 'never its value'],
    [['a', '--', 'node', '--token', TOKEN], 'credential'],
    [
      ['a', '--url', 'https://example.com', '--header', `Authorization: Bearer ${TOKEN}`],
      'credential',
    ],
  ])('bad request %# changes nothing and repeats no secret', (words, hint) => {
    const project = projectWith();
    const { status, output } = project.run('mcp', 'add', ...words);
    expect(output).toContain(hint);
    expect(output).not.toMatch(/q8Zr|plum/);
    expect(status).toBe(2);
    expect(project.snapshot()).toEqual({ 'checkrein.toml': POLICY });
  });

  test('a name that is taken is refused', () => {
    const project = projectWith(`${POLICY}[servers.github]\ncommand = "mine"\n`);
    const before = project.snapshot();
    expect(project.run('mcp', 'add', 'github').status).toBe(1);
    expect(project.snapshot()).toEqual(before);
  });

  test('with no policy it says how to get one', () => {
    expect(repository().run('mcp', 'add', 'github')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('checkrein init'),
    });
  });
});

describe('mcp remove', () => {
  test.each([POLICY, `\uFEFF${POLICY.replaceAll('\n', '\r\n')}`, POLICY.trimEnd()])(
    'undoes an add byte for byte in %j',
    (policy) => {
      const project = projectWith(policy);
      expect(project.run('mcp', 'add', 'github').status).toBe(0);
      expect(project.run('mcp', 'remove', 'github').status).toBe(0);
      expect(project.snapshot()).toEqual({ 'checkrein.toml': policy });
    },
  );

  test("takes a synced server out of the harnesses' files, with its exceptions", () => {
    const project = projectWith(`${POLICY}\n[servers.kept]\ncommand = "node"\n`);
    project.sync();
    const before = project.snapshot();

    project.run('mcp', 'add', 'old', '--url', 'https://example.com/sse', '--transport', 'sse');
    project.sync('--accept-unenforced');
    expect(project.read('checkrein.toml')).toContain('[[accept]]');
    expect(project.run('mcp', 'remove', 'old').status).toBe(0);
    expect(project.snapshot()).toEqual(before);
  });

  test('leaves other pending changes to sync', () => {
    const project = projectWith(
      `${POLICY}[servers.a]\ncommand = "a"\n[servers.b]\ncommand = "b"\n`,
    );
    project.sync();
    project.replace('.mcp.json', '"command": "b"', '"command": "edited"');
    const before = project.read('.mcp.json');

    expect(project.run('mcp', 'remove', 'a').stdout).toContain('checkrein sync');
    expect(project.read('.mcp.json')).toBe(before);
    expect(project.read('checkrein.toml')).not.toContain('servers.a');
  });

  test('refuses a server that is not declared, or is declared elsewhere', () => {
    const project = projectWith(`${POLICY}include = ["more.toml"]\n`);
    project.write('more.toml', '[servers.a]\ncommand = "a"\n');
    expect(project.run('mcp', 'remove', 'b').status).toBe(1);
    expect(project.run('mcp', 'remove', 'a')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('more.toml'),
    });
  });
});

test("the manual's commands work in order", () => {
  const project = projectWith();
  const [, script] = /```sh\n([^`]+)```/.exec(DOCS);
  for (const line of script.trim().split('\n')) {
    const words = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
    expect(project.run(...words.slice(1))).toMatchObject({ status: 0, stderr: '' });
  }
  expect(Object.keys(project.json('.mcp.json').mcpServers)).toEqual(['everything', 'github', 'db']);
});
