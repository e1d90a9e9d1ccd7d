import { describe, expect, test } from '@jest/globals';
import { parseDocument } from '../../../src/files/documents/parse.js';
import { findSecrets, findSecretsInText } from '../../../src/files/secrets/find.js';
import { maskerFor, maskText } from '../../../src/files/secrets/mask.js';
import { githubToken, leaks, opaque } from '../../support/credentials.js';

const maskFile = (file, text) => maskerFor([{ file, text }])(text, file);

const KEY = opaque('key');
const HEX = opaque('hex', 32, 'hex');
const TOKEN = githubToken();
const WORDS = 'tangerine-velvet';
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const JWT = [base64url({ alg: 'HS256' }), base64url({ sub: 'someone' }), KEY].join('.');
const UUID = HEX.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

const server = (fields) => ({ mcpServers: { search: fields } });
const env = (name, value) => server({ env: { [name]: value } });
const header = (name, value) => server({ headers: { [name]: value } });
const args = (...words) => server({ command: 'npx', args: words });
const url = (address) => server({ url: address });
const allow = (rule) => ({ permissions: { allow: [rule] } });
const hook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

const secretsIn = (format, text) => findSecrets(parseDocument(format, text).document);

describe.each([
  ['an opaque key', HEX, env('API_KEY', HEX)],
  ['a key in a UUID', UUID, env('EXA_API_KEY', UUID)],
  ['a token under a name that says little', TOKEN, env('GH_PAT', TOKEN)],
  ['a token under an innocent name', TOKEN, env('SETTING', TOKEN)],
  ['a password of words', WORDS, env('DB_PASSWORD', WORDS)],
  ['a password with a dollar sign', 'pa$sword', env('PGPASSWORD', 'pa$sword')],
  ['a password with quotes', 'quo"ted\\zebra', env('PASSWORD', 'quo"ted\\zebra')],
  ['a fallback', KEY, env('API_TOKEN', `\${T:-${KEY}}`)],
  ['a literal beside a reference', KEY, env('API_TOKEN', `\${PREFIX}${KEY}`)],
  ['a database password', WORDS, env('DATABASE_URL', `postgres://app:${WORDS}@localhost/app`)],
  ['a header inside JSON', KEY, env('HEADERS', JSON.stringify({ Authorization: `Bearer ${KEY}` }))],
  ['an AWS key', HEX.slice(0, 16).toUpperCase(), env('A', `AKIA${HEX.slice(0, 16).toUpperCase()}`)],
  ['a Google key', KEY, env('MAPS', `AIza${KEY}abc`)],
  ['a Stripe key', KEY, env('BILLING', ['sk', 'live', KEY].join('_'))],
  ['a bearer token', KEY, header('Authorization', `Bearer ${KEY}`)],
  ['a bearer JWT', JWT, header('Authorization', `Bearer ${JWT}`)],
  [
    'basic authentication',
    btoa(`me:${WORDS}`),
    header('Authorization', `Basic ${btoa(`me:${WORDS}`)}`),
  ],
  ['a key header', HEX, header('X-Api-Key', HEX)],
  ['a cookie', KEY, header('Cookie', `session=${KEY}`)],
  ['an option and its value', HEX, args('--api-key', HEX)],
  ['an option with an equals sign', HEX, args(`--access-token=${HEX}`)],
  ['a docker variable', `${WORDS};zebra`, args('-e', `DB_PASSWORD=${WORDS};zebra`, 'image')],
  ['a header argument', KEY, args('mcp-remote', '--header', `Authorization: Bearer ${KEY}`)],
  ['a connection string', WORDS, args(`Server=db;User Id=sa;Password=${WORDS};`)],
  ['a query', HEX, url(`https://mcp.example.com/mcp?profile=a&api_key=${HEX}`)],
  ['a password in a URL', WORDS, url(`https://me:${WORDS}@mcp.example.com/`)],
  ['a key in a path', KEY, url(`https://mcp.zapier.com/api/mcp/s/${KEY}/mcp`)],
  ['a client secret', KEY, server({ oauth: { clientId: 'app', clientSecret: KEY } })],
  ['a name and value pair', WORDS, server({ env: [{ name: 'DB_PASSWORD', value: WORDS }] })],
  ['a hook', KEY, hook(`curl -H "Authorization: Bearer ${KEY}" https://example.com`)],
  ['a login in a hook', WORDS, hook(`curl -u me:${WORDS} https://example.com`)],
  ['an allow rule', WORDS, allow(`Bash(PGPASSWORD=${WORDS} psql:*)`)],
  ['an allow rule with quotes', HEX, allow(`Bash(export API_KEY="${HEX}")`)],
  ['a key of a table', TOKEN, { permission: { bash: { [`gh auth ${TOKEN}`]: 'allow' } } }],
])('%s', (_name, secret, config) => {
  const text = JSON.stringify(config, null, 2);
  const broken = text.slice(0, -1);

  test('is found once, and not described by its value', () => {
    const found = secretsIn('json', text);
    expect(found).toHaveLength(1);
    expect(leaks(found[0].description, secret)).toEqual([]);
  });

  test('is found in a file that does not parse', () => {
    expect(findSecretsInText(broken)).toHaveLength(1);
  });

  test.each([
    ['parses', text],
    ['does not parse', broken],
    ['is minified', JSON.stringify(config)],
    ['has CRLF and a byte order mark', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('is masked in a file that %s', (_state, file) => {
    const masked = maskFile('.mcp.json', file);
    expect(leaks(masked, secret)).toEqual([]);
    expect(masked).toContain('***');
    expect(masked.split('\n')).toHaveLength(file.split('\n').length);
  });
});

test.each(
  [
    ...[
      '${X}',
      '$X',
      '${env:X}',
      '{env:X}',
      '${input:token}',
      '${X:-}',
      '${{ secrets.X }}',
      '%TOKEN%',
      '{file:~/.key}',
      '${process.env.X}',
      '',
      '$(op read x)',
      'op://vault/item/field',
    ].map((value) => env('API_TOKEN', value)),
    ...[
      'YOUR_API_KEY',
      '<your-token>',
      'changeme',
      'your-api-key-here',
      'xxxxxxxx',
      `ghp_${'x'.repeat(36)}`,
      'sk-...',
      'REPLACE_ME',
      'TODO',
    ].map((value) => env('API_KEY', value)),
    env('DEFAULT_MINIMUM_TOKENS', '6000'),
    env('MAX_THINKING_TOKENS', '31999'),
    env('AUTH_MODE', 'oauth'),
    env('TOKENIZER', 'cl100k_base'),
    env('MEMORY_FILE_PATH', '/data/memory.json'),
    env('GOOGLE_APPLICATION_CREDENTIALS', './service-account.json'),
    env('TOKEN_URL', 'https://example.com/oauth/token'),
    env('JIRA_PROJECT_KEY', 'PLATFORM'),
    env('DATABASE_URL', 'postgres://u:${P}@host/db'),
    header('Authorization', 'Bearer ${TOKEN}'),
    server({ bearer_token_env_var: 'GITHUB_TOKEN', env_http_headers: { 'X-Api-Key': 'APIKEY' } }),
    server({ env: { TOKEN: { from_env: 'GITHUB_TOKEN', format: 'Bearer {}' } } }),
    { inputs: [{ id: 'token', password: true, description: 'GitHub token: personal' }] },
    url(`https://mcp.supabase.com/mcp?project_ref=${KEY.toLowerCase()}`),
    url('https://user@example.com:8443/mcp'),
    args('run', '-e', 'GITHUB_PERSONAL_ACCESS_TOKEN', 'ghcr.io/github/github-mcp-server'),
    args('-e', 'API_KEY', '--rm'),
    args('--token', '--verbose'),
    args('--password-file', 'credentials'),
    args(`git+https://example.com/a/b@${opaque('pin', 40, 'hex')}`),
    allow('Bash(gh auth token:*)'),
    allow('Bash(gh secret set --password *)'),
    allow('Bash(export TOKEN=*)'),
    allow('mcp__vault__get_secret'),
    {
      policy: {
        rules: [{ mcp: 'secret:delete_everything', reason: 'The password: rotated weekly.' }],
      },
    },
  ].map((config) => JSON.stringify(config)),
)('%s holds no secret', (text) => {
  expect(secretsIn('json', text)).toEqual([]);
});

test('a finding names the field and the server', () => {
  expect(secretsIn('json', JSON.stringify(env('API_KEY', HEX)))).toEqual([
    {
      path: ['mcpServers', 'search', 'env', 'API_KEY'],
      description: 'the env value `API_KEY`',
      server: 'search',
    },
  ]);
});

test.each([
  ['json', `{\n  // "API_KEY": "${HEX}"\n}`],
  ['json', `{\n  "token": "${HEX}",\n  "token": ""\n}`],
  ['toml', `a = 1\n# was ${TOKEN}\n`],
  ['starlark', `\n# ${TOKEN}\nprefix_rule(pattern = ["ls"])\n`],
  ['starlark', `\nprefix_rule(pattern = ("curl", "${TOKEN}"))\n`],
])('%s that the parser drops is searched too', (format, text) => {
  expect(secretsIn(format, text)).toMatchObject([{ position: { line: 2 } }]);
});

test('in a program only a quoted value that looks generated counts', () => {
  const program = `this.token=next.token,a1b2c3d4e5=f;\nconst password = 'label';\nconst apiKey = '${HEX}';`;
  expect(findSecretsInText(program, 'program')).toMatchObject([{ position: { line: 3 } }]);
  expect(maskFile('plugin.js', program)).toBe(program.replace(HEX, '***'));
});

describe('masking', () => {
  const lines = [opaque('one', 64), opaque('two', 64)];
  const fence = (word) => `-----${word} PRIVATE KEY-----`;
  const pem = [fence('BEGIN'), ...lines, fence('END')].join('\n');

  test.each([
    ['a.toml', `cert = """\n${pem}\n"""\n`],
    ['a.toml', `password = '''\r\n${lines.join('\r\n')}\r\n'''\r\n`],
    ['a.toml', `password = """${lines.join('\\\n   ')}"""\n`],
    ['a.toml', `password = """\n${lines.join('\n')}\n`],
    ['a.toml', `args = [\n  "--token", # ours\n  "${lines[0]}",\n`],
    ['a.json', `{"cert": ${JSON.stringify(pem)}}`],
    ['a.json', `{"password": "${lines.join('\n')}"}`],
    ['a.json', `{"token":\n  "${lines[0]}`],
    ['a.json', `{"token" "${lines[0]}"}`],
    ['a.json', `{"token": ${lines[0]}}`],
    ['a.json', `{“token”: “${lines[0]}”}`],
    ['a.md', `---\npassword: |\n  ${lines.join('\n  ')}\n---\n`],
    ['a.md', `---\nbroken: [\npassword: |\n  ${lines.join('\n  ')}\n---\n`],
    ['a.sh', `API_TOKEN=${lines[0]}\necho ${lines[0]}\n`],
  ])('holds for %s, case %#', (file, text) => {
    const masked = maskFile(file, text);
    expect(lines.flatMap((line) => leaks(masked, line))).toEqual([]);
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  });

  test('covers a token that is spelt with escapes', () => {
    const text = `{"a": "\\u0067${TOKEN.slice(1)}"}`;
    expect(maskFile('a.json', text)).toBe('{"a": "***"}');
  });

  test('leaves the rest of a message alone', () => {
    expect(maskText(`401 for Bearer ${KEY} at https://example.com/mcp`)).toBe(
      '401 for Bearer *** at https://example.com/mcp',
    );
  });

  // A quadratic pattern would take hours on these, far past the time limit of a test.
  test.each([
    'token=',
    'token="',
    'a://',
    'a://a:',
    '${',
    '${a:-',
    '{',
    'curl ',
    'eyJ',
    'sk-',
    '\\ ',
    ' ',
    'password: |\n',
    '"name":"token",',
    'a',
  ])('copes with 300 kB of %j', (unit) => {
    const text = `key ${unit.repeat(300_000 / unit.length)}`;
    expect(maskFile('a.json', text)).toMatch(/^key /);
  });
});
