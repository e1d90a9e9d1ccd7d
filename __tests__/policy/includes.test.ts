import { describe, expect, test } from '@jest/globals';
import { loadSources } from '../../src/policy/load.js';
import { folder } from '../support/repository.js';
import { HEAD, load, loadFolder, manifest, policyOf, problem, rule } from './support.js';

const including = (...paths) => `include = ${JSON.stringify(paths)}\n`;
const namesOf = (items) => items.map(({ name }) => name);

describe('local includes', () => {
  test('start at the including file, and a file that is reached twice counts once', () => {
    const policy = policyOf(HEAD + including('*.toml', 'teams/*/policy.toml'), {
      'teams/a/policy.toml': including('../common.toml') + rule('read = ["a"]'),
      'teams/b/policy.toml': `guard = true\n${including('../common.toml')}`,
      'teams/common.toml': '[[accept]]\ncheck = "rule-dead"\nfile = "x"\nreason = "r"',
    });

    expect(policy.sources).toEqual([
      'checkrein.toml',
      'teams/a/policy.toml',
      'teams/common.toml',
      'teams/b/policy.toml',
    ]);
    expect(policy.rules).toMatchObject([{ origin: { file: 'teams/a/policy.toml' } }]);
    expect([policy.guard, policy.acceptances.length]).toEqual(['required', 1]);
  });

  test.each([
    ['missing.toml', 'no such file'],
    ['policies/*.tml', 'matches no file'],
    ['policies', 'is a folder'],
    ['checkrein.toml', 'cycle'],
    ['../a.toml', 'outside the project'],
    ['/a.toml', 'absolute'],
    ['https://example.com/a.toml', '`{ git = '],
    ['.checkrein/shared/a/a.toml', 'copy of a shared policy'],
  ])('%s is refused', (path, text) => {
    const others = { 'policies/a.toml': '', '.checkrein/shared/a/a.toml': '' };
    expect(load(HEAD + including(path), others).problems).toEqual([
      problem('checkrein.toml:2', text),
    ]);
  });

  test('a cycle is reported at the line that closes it, through a link too', () => {
    const project = folder({
      'checkrein.toml': HEAD + including('a.toml'),
      'a.toml': including('b.toml'),
      'b.toml': `\n${including('alias.toml')}`,
    });
    project.link('alias.toml', 'a.toml');
    expect(loadFolder(project).problems).toEqual([problem('b.toml:2', 'cycle')]);
  });

  test('a link out of the project is not read', () => {
    const outside = folder({ 'a.toml': rule('read = ["a"]') });
    const project = folder({ 'checkrein.toml': HEAD + including('a.toml') });
    project.link('a.toml', outside.at('a.toml'));

    const { policy, problems } = loadFolder(project);
    expect(problems).toEqual([problem('a.toml:1', 'outside the project')]);
    expect(policy.rules).toEqual([]);
  });

  test('nesting has a limit', () => {
    const chain = Array.from({ length: 20 }, (_, n) => [`${n}.toml`, including(`${n + 1}.toml`)]);
    const { problems } = load(HEAD + including('0.toml'), Object.fromEntries(chain));
    expect(problems).toEqual([problem('15.toml:1', 'limit of 16')]);
  });

  test('one server may be declared twice, and two servers may not share a name', () => {
    const source = `${HEAD}${including('a.toml')}[servers.a]\ncommand = "x"\n`;
    const same = '[servers.a]\ntype = "stdio"\ncommand = "x"\nargs = []';

    expect(namesOf(policyOf(source, { 'a.toml': same }).servers)).toEqual(['a']);
    expect(load(source, { 'a.toml': '[servers.a]\ncommand = "y"' }).problems).toEqual([
      problem('a.toml:1', 'A different server in checkrein.toml'),
    ]);
  });
});

describe("Tuff's manifests", () => {
  const withManifest = (text) => load(HEAD + including('t/tuff.toml'), { 't/tuff.toml': text });

  test('unknown keys are ignored at the top and under `server`', () => {
    const body = `targets = ["pi"]\n[server]\ncommand = "gh-mcp"\ncwd = "x"
[server.env]\nGH = { from_env = "GH_PAT" }\n[server.metadata]\ntools_summary = "s"\n[x.y]`;
    const { policy, problems } = withManifest(manifest('mcp-server', body, 'github'));

    expect(problems).toEqual([]);
    expect(policy.servers).toMatchObject([{ name: 'github', command: ['gh-mcp'] }]);
    expect([...policy.servers[0].env]).toEqual([['GH', [{ variable: 'GH_PAT' }]]]);
  });

  test.each([
    [manifest('policy', ''), 'at least one rule'],
    [manifest('policy', rule('read = ["a"]\nid = "x"')), 'Tuff refuses `id`'],
    [manifest('policy', `files = ["a"]\n${rule('read = ["a"]')}`), 'installs no files'],
    [manifest('policy', rule('read = ["a"]'), '../a'), 'plain names'],
    [manifest('polcy', rule('read = ["a"]')), 'Did you mean `policy`?'],
    [manifest('mcp-server', '[server]\ncommand = "a"\nenv = { A = "b" }'), 'no literal value'],
    [manifest('mcp-server', '[server]\nurl = "https://a.example"'), 'needs `command`'],
  ])('what Tuff refuses is refused (%#)', (text, said) => {
    expect(withManifest(text).problems).toEqual([
      problem(expect.stringMatching(/^t\/tuff\.toml:/), said),
    ]);
  });
});

describe("buddy-agent-harness's mcp.toml", () => {
  test('unknown and wrongly typed fields are ignored, and `type` outranks `transport`', () => {
    const { servers } = policyOf(HEAD + including('mcp.toml'), {
      'mcp.toml': `version = 1
[servers."a.b"]
type = "sse"
transport = "http"
url = "https://a.example/sse"
timeout = "slow"
colour = "red"
headers = { A = 1, B = "\${B}" }`,
    });

    expect(servers).toMatchObject([{ name: 'a.b', transport: 'sse' }]);
    expect([servers[0].timeout, [...servers[0].headers.keys()]]).toEqual([undefined, ['B']]);
  });

  test('a checkrein file of that name keeps its rules', () => {
    const policy = policyOf(HEAD + including('mcp.toml'), { 'mcp.toml': rule('mcp = "a:b"') });
    expect(namesOf(policy.rules)).toEqual(['deny mcp a:b']);
  });
});

test("other tools' files load as a policy with no checkrein.toml", () => {
  const files = {
    '.claude/policies/infra/policy.toml': rule('command = ["terraform", "destroy"]'),
    '.cursor/policies/infra/policy.toml': rule('command = ["terraform", "destroy"]'),
    '.claude/mcp-servers/acme/docs/server.toml': '[server]\ncommand = "docs"',
    '.agents/buddy-agent-harness/mcp.toml': '[servers.files]\ncommand = "files"',
  };
  const { policy, problems } = loadFolder(folder(files), (workspace) =>
    loadSources(workspace, Object.keys(files), ['claude']),
  );

  expect(problems).toEqual([]);
  expect(policy.file).toBe('.claude/policies/infra/policy.toml');
  expect(namesOf(policy.rules)).toEqual(['deny command terraform destroy']);
  expect(namesOf(policy.servers)).toEqual(['acme/docs', 'files']);
});
