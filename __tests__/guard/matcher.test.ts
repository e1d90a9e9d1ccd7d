import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { judge } from '../../src/guard/judge.js';
import { portablePath } from '../../src/lib/portable-path.js';
import { Unjudgeable } from '../../src/guard/unjudgeable.js';
import { folder } from '../support/repository.js';
import { NO_FILES } from '../../src/model/meaning/actions.js';
import { splitToolName } from '../../src/guard/payload.js';
import { command, mcp, paths, rulebookOf, sampleProject, verdictOf } from './support.js';

const { site } = sampleProject();
const RULES = [
  command('git push --force'),
  paths('read', ['.env', 'secrets/**']),
  paths('edit', ['infra/prod/']),
];

test('deny outranks ask, and then the earliest rule wins', () => {
  const rules = [command('git', 'ask'), command('git push -f'), command('git push')];
  expect(verdictOf('git push; git push -f', rules, site).rule.name).toBe('git push -f');
});

describe('what cannot be judged', () => {
  test.each([
    ['broken syntax', 'echo "a'],
    ['endless nesting', `${'env '.repeat(100)}true`],
    ['a brace bomb', `echo ${'{a,b}'.repeat(40)}`],
    ['a doubling variable', `a=x; ${'a=$a$a; '.repeat(60)}`],
    ['a doubling array', `a=(x); ${'a+=("${a[@]}"); '.repeat(60)}`],
    ['a doubling pipe', `echo a | ${'{ cat; cat; } | '.repeat(40)}xargs rm`],
    ['ever deeper folders', 'cd a; cat x; '.repeat(2000)],
    ['a path of endless folders', `cat ${'a/'.repeat(50_000)}x`],
    ['a multiplying search', `find ${'a '.repeat(3000)}${'-name b '.repeat(3000)}`],
    ['nested loops', `${'for a in 1 2 3 4 5 6 7 8; do '.repeat(12)}true${'; done'.repeat(12)}`],
    [
      'functions that double',
      Array.from({ length: 30 }, (_, n) => `f${n + 1}() { f${n}; f${n}; };`).join(' '),
    ],
    [
      'a multiplying replacement',
      `echo ${'a'.repeat(50_000)} | xargs -I a echo ${'a'.repeat(50_000)}`,
    ],
  ])('%s is refused rather than left to time out', (_, script) => {
    expect(() => verdictOf(script, RULES, site)).toThrow(Unjudgeable);
  });
});

test.each([
  ['a long here-document', `cat > a <<'EOF'\n${'some "text" \\n {\n'.repeat(100_000)}EOF`],
  ['a long word', `echo ${'a'.repeat(2_000_000)}`],
  ['many commands', 'echo a > out; '.repeat(5000)],
  ['many stars', `cat ${'*a'.repeat(200)}b`],
  ['many brackets', `echo '${'['.repeat(50_000)}' ${'\\{'.repeat(50_000)}`],
])('a command after %s is still found', (_, script) => {
  const crowded = { ...site, cwd: folder({ ['a'.repeat(250)]: '' }).root };
  expect(verdictOf(`${script}\ngit push -f`, RULES, crowded)?.effect).toBe('deny');
});

test('a pattern of many stars is matched without backtracking', () => {
  const rule = paths('read', [`${'**/a*a*/'.repeat(30)}b`]);
  expect(verdictOf(`cat ${'aaaa/'.repeat(200)}c`, [rule], site)).toBeUndefined();
});

test('no script makes the matcher fail by a fault of its own', () => {
  const pieces =
    `git push -f cat .env sh -c env xargs find -exec {} ; + | && ( ) $( \` " ' \\ $X \${X:- } [ ] [!z-a] * ** ? ~ < > <<E
    E for do done in cd .. / -- - = a=b eval printf %s tar cp -t npx docker exec kubectl delete constructor __proto__`.split(
      /\s+/,
    );
  const piece = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(' ', ' ', ' ', '', '\n'));
  const rules = [...RULES, command('kubectl delete ns'), command('docker rm'), command('env x')];
  const inProject = {
    ...site,
    files: {
      ...site.files,
      list: (path) =>
        path.startsWith(site.root) && !path.includes('..') ? site.files.list(path) : [],
    },
  };
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 12 }),
      fc.constantFrom('posix', 'powershell'),
      (parts, dialect) => {
        try {
          verdictOf(parts.flat().join(''), rules, inProject, dialect);
        } catch (error) {
          expect(error).toBeInstanceOf(Unjudgeable);
        }
      },
    ),
    { numRuns: 3000 },
  );
});

describe('PowerShell, in a project on drive C', () => {
  const root = portablePath('C:\\work\\app');
  const windows = { root, cwd: root, home: '/c/Users/me', files: NO_FILES };
  const isStopped = (script) => verdictOf(script, RULES, windows, 'powershell') !== undefined;

  test.each([
    'git.exe push --force',
    '& "C:\\Program Files\\Git\\cmd\\git.exe" push -f',
    'git push `\r\n  --force',
    'if ($LASTEXITCODE -eq 0) { git push -f }',
    '$out = git push -f',
    'Get-Content .env',
    'get-content -Raw -LiteralPath C:\\work\\app\\secrets\\db.txt',
    'type c:\\work\\app\\secrets\\db.txt',
    'Set-Location secrets\\; cat db.txt',
    'Select-String -Pattern KEY -Path .env',
    '"x" > infra\\prod\\main.tf',
    '"x" | Out-File -Append infra\\prod\\main.tf',
    'Remove-Item -Recurse -Force infra',
    'rm -Recurse -Force infra',
    'Copy-Item a.tf -Destination infra\\prod',
  ])('stops %s', (script) => expect(isStopped(script)).toBe(true));

  test.each([
    'git push --force-with-lease',
    'Write-Output "git push --force"',
    "git commit -m @'\ngit push --force\n'@",
    'Get-ChildItem | Where-Object { $_.Name -eq ".env" }',
    'Test-Path .env',
    'Select-String .env .gitignore',
    'Set-Content notes.txt infra\\prod\\main.tf',
    'Get-Content D:\\work\\app\\secrets\\db.txt',
  ])('lets %s run', (script) => expect(isStopped(script)).toBe(false));
});

describe('an MCP tool whose name is joined to that of its server', () => {
  test.each([
    ['github:delete_*', 'github_delete_repo', [], true],
    ['github:delete_*', 'github_undelete_repo', [], false],
    ['my.srv:get-item', 'my_srv_get_item', [], true],
    ['*:delete_*', 'any_server_delete_repo', [], true],
    ['*:delete_*', 'github_bulk_delete_preview', ['github'], false],
    ['github:*', 'github_ent_get', ['github', 'github_ent'], false],
    ['github_ent:*', 'github_ent_get', ['github'], true],
    ['*:*', 'todowrite', [], false],
  ])('%s against %s, with servers %j', (pattern, name, servers, wanted) => {
    const rulebook = rulebookOf([mcp(pattern)], { servers });
    expect(judge(splitToolName(name, '_', rulebook), rulebook, site) !== undefined).toBe(wanted);
  });

  test('still matches when the harness has cut it short', () => {
    const call = { kind: 'mcp', server: 'db', tool: 'drop_every_tab', truncated: true };
    expect(judge([call], rulebookOf([mcp('db:drop_every_table')]), site)?.effect).toBe('deny');
    expect(judge([call], rulebookOf([mcp('db:drop_every_*s')]), site)?.effect).toBe('deny');
    expect(judge([call], rulebookOf([mcp('db:list_*')]), site)).toBeUndefined();
  });
});
