import { describe, expect, test } from '@jest/globals';
import { credentialsAmong } from '../../src/files/secrets/credentials.js';
import { hiderOf } from '../../src/files/secrets/hider.js';
import { storedValues } from '../../src/files/secrets/stored-values.js';
import { githubToken, leaks, opaque } from '../support/credentials.js';

const TOKEN = opaque('mask');
const WORDS = ['plum', 'Tree9'].join('');
const ODD = ['p@ss', 'w/rd+é', '"7x'].join('&');

const hiderFor = (text, file = '.env') => hiderOf(credentialsAmong(storedValues(text, file)));
const hide = (stored, output, file) => hiderFor(stored, file).hide(output);

describe('a credential is found', () => {
  test.each([
    ['dotenv', `PORT=3000\nAPI_TOKEN=${TOKEN}\n`, TOKEN],
    ['export, spaces and a comment', `export API_TOKEN = ${TOKEN} # staging\r\n`, TOKEN],
    ['single quotes', `DB_PASSWORD='${WORDS} #1'\n`, `${WORDS} #1`],
    ['double quotes with escapes', `DB_PASSWORD=${JSON.stringify(ODD)}\n`, ODD],
    ['a comment with no space', `DB_PASSWORD=${WORDS}#old\n`, WORDS],
    ['a line that is commented out', `# API_TOKEN=${TOKEN}\n`, TOKEN],
    ['a name that says nothing', `STRIPE=${TOKEN}\n`, TOKEN],
    ['a plain word as a secret', 'JWT_SECRET=swordfishing\n', 'swordfishing'],
    ['a password that looks like code', 'DB_PASSWORD=(h0rse]-9\n', '(h0rse]-9'],
    ['a URL', `DATABASE_URL=postgres://app:${WORDS}@db:5432/app\n`, WORDS],
    ['a URL, decoded', `CACHE_URL="redis://:${WORDS}%40x@cache/0"\n`, `${WORDS}@x`],
    ['a query', `FEED=https://example.com/feed?page=2&api_key=${TOKEN}\n`, TOKEN],
    ['a connection string', `DB="Server=db;User Id=app;Password=${WORDS};"\n`, WORDS],
    ['JSON', JSON.stringify({ db: { host: 'db', password: ODD } }), ODD],
    ['a JSON list of variables', JSON.stringify([{ name: 'PASSWORD', value: WORDS }]), WORDS],
    ['YAML', `db:\n  password: ${WORDS}\n  port: 5432\n`, WORDS],
    ['a YAML block', `password: |\n  ${WORDS}\nport: 5432\n`, WORDS],
    ['a YAML list', `tokens:\n  - ${TOKEN}\n`, TOKEN],
    ['INI', `[default]\naws_secret_access_key = ${TOKEN}/+x\n`, `${TOKEN}/+x`],
    ['.npmrc', `//npm.example.com/:_authToken=${TOKEN}\n`, TOKEN],
    ['a login in base64', `_auth=${btoa(`ada:${WORDS}${TOKEN}`)}\n`, WORDS + TOKEN],
    ['.netrc', `machine example.com login ada password ${WORDS}\n`, WORDS],
    ['.pgpass', `db:5432:app:ada:${WORDS}\n`, WORDS],
    ['a short name', `SMTP_PW=${WORDS}\n`, WORDS],
    ['a name in one word', `DBPASS=${WORDS}\n`, WORDS],
    ['a name with its stage', `PASSWORD_PROD=${WORDS}\n`, WORDS],
    ['a login', `BASIC_AUTH=ada:${WORDS}\n`, WORDS],
    ['a password that looks like a variable', `PASSWORD='$${WORDS}'\n`, `$${WORDS}`],
    ['a password that looks like a path', `PASSWORD=/${WORDS}\n`, `/${WORDS}`],
    ['a fallback', `PASSWORD=\${OTHER:-${WORDS}}\n`, WORDS],
    ['a list in one value', `API_KEYS=${opaque('first')},${TOKEN}\n`, TOKEN],
    ['the path of a URL', `RPC=https://example.com/v2/${TOKEN}\n`, TOKEN],
    ['an address for Go', `DSN=app:${WORDS}@tcp(db:3306)/app\n`, WORDS],
    ['a JSON array', JSON.stringify({ hosts: ['db', TOKEN] }), TOKEN],
    ['a JSON table', JSON.stringify({ passwords: { ada: WORDS } }), WORDS],
    ['a YAML table', `passwords:\n  ada: ${WORDS}\n`, WORDS],
    ['a JSON number', '{"password":48151623}', '48151623'],
    ['JSON in a string', `DB=${JSON.stringify(JSON.stringify({ password: WORDS }))}`, WORDS],
    ['YAML with an anchor', `password: &main ${WORDS}\n`, WORDS],
    ['YAML on the next line', `password:\n  ${WORDS}\nport: 1\n`, WORDS],
    ['a YAML block with a comment', `password: >- # old\n  ${WORDS}\n`, WORDS],
    ['a YAML list with a comment', `passwords:\n  - ${WORDS} # old\n`, WORDS],
    ['a Kubernetes secret', `data:\n  password: ${btoa(WORDS)}\n`, WORDS],
    ['INI with a colon', `[db]\r\npassword:${WORDS}\r\n`, WORDS],
    ['TOML with three quotes', `password = """${WORDS}"""\n`, WORDS],
    ['XML', `<server><password>${WORDS}</password></server>`, WORDS],
    ['a file of one value', `${githubToken()}\n`, githubToken()],
  ])('in %s', (_name, stored, value) => {
    expect(hide(stored, `got ${value} here`)).toMatch(/^got \[hidden: [^\]]+\] here$/);
  });

  const lines = [1, 2, 3].map((line) => opaque(`line ${line}`, 64));
  const pem = (label) =>
    [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join('\n');
  const key = pem(['PRIVATE', 'KEY'].join(' '));

  test.each([
    ['by itself', key],
    ['in dotenv', `KEY="${key}"`],
    ['in JSON', JSON.stringify({ private_key: key })],
  ])('in a private key %s, however it is printed', (_name, stored) => {
    const numbered = lines.map((line, at) => `${at + 1}\t${line}`).join('\n');
    const shown = hide(stored, [numbered, JSON.stringify(key), btoa(key)].join('\n'));
    expect(lines.flatMap((line) => leaks(shown, line))).toEqual([]);
  });

  test('but not in a certificate', () => {
    expect(hide(pem('CERTIFICATE'), lines[0], 'site.pem')).toBe(lines[0]);
  });
});

test('ordinary settings stay in sight', () => {
  const settings = [
    'PORT=3000',
    'NODE_ENV=development',
    'HOST=localhost',
    'DB_USER=shopfront',
    'DB_PASSWORD=shopfront',
    'PGPASSWORD=postgres',
    'API_TOKEN=changeme',
    'OTHER_TOKEN=${API_TOKEN}',
    'TOKEN_TTL=86400',
    'TOKEN_URL=https://example.com/oauth/token',
    'KEY_PATH=./keys/server.pem',
    'AUTH_MODE=required',
    'STORAGE_KEY=app-settings-v2',
    'PASSWORD_HASHER=argon2id',
    'BYPASS=internal',
    'DB_PASSWORD=/run/secrets/db1',
    '# token: read-only',
    '# the password: provided by your team',
    'SECRET_ENABLED=false',
    'DATABASE_URL=postgres://postgres:postgres@localhost:5432/app',
    `COMMIT_SHA=${opaque('commit', 40, 'hex')}`,
    'APP_NAME="My shop front"',
    'MODEL=claude-sonnet-4-5-20250929',
    'ALLOWED_ORIGINS=http://localhost:3000,http://localhost:5173',
  ].join('\n');
  expect(hide(settings, settings)).toBe(settings);
});

test('a file is named for its one value', () => {
  expect(hide(`${WORDS}\n`, WORDS, 'db_password.txt')).toBe('[hidden: db_password]');
});

test('a hex dump shows neither column', () => {
  const rows = TOKEN.match(/.{1,16}/g);
  const dump = rows.map((row, at) => {
    const hex = Buffer.from(row)
      .toString('hex')
      .replace(/.{4}(?!$)/g, '$& ');
    return `000000${at}0: ${hex.padEnd(39)}  ${row}`;
  });
  expect(hide(`TOKEN=${TOKEN}`, dump.join('\n'))).toBe('00000000: [hidden: TOKEN]');
});

test.each(['a=', 'password=x1', '\n', '-', 'a: |\n ', 'a=['])(
  'a file full of %j is read in time',
  (unit) => {
    expect(hide(`${unit.repeat(100_000 / unit.length)}\nTOKEN=${TOKEN}`, TOKEN)).not.toContain(
      TOKEN,
    );
  },
);

test('only the password of an address is hidden', () => {
  const url = `postgres://app:${WORDS}@db:5432/app`;
  expect(hide(`DB_URL=${url}`, url)).toBe('postgres://app:[hidden: DB_URL]@db:5432/app');
});

describe.each([TOKEN, ODD])('the value %#', (value) => {
  const hider = hiderFor(`PASSWORD='${value}'`);
  const bytes = (text) => Buffer.from(text);
  const asPython = (text) => JSON.stringify(text).replace('é', '\\u00e9').replace('/', '\\/');

  test.each([
    ['URL-encoded', encodeURIComponent(value)],
    ['in JSON', JSON.stringify(value).slice(1, -1)],
    ['in JSON with more escapes', asPython(value).slice(1, -1)],
    ['URL-encoded twice', encodeURIComponent(encodeURIComponent(value))],
    ['in JSON within JSON', JSON.stringify(JSON.stringify(value)).slice(3, -3)],
    ['in hex', bytes(value).toString('hex')],
    [
      'in spaced hex',
      bytes(value)
        .toString('hex')
        .toUpperCase()
        .replace(/..(?!$)/g, '$& '),
    ],
    ['in wrapped base64', bytes(value).toString('base64').replace(/.{10}/, '$&\n')],
    ['in base64 for URLs', bytes(value).toString('base64url')],
  ])('is hidden %s', (_name, spelt) => {
    expect(hider.hide(`<${spelt}>`)).toBe('<[hidden: PASSWORD]>');
  });

  test.each(['app:', 'user:', 'deploy:'])('is hidden in base64 after %s', (lead) => {
    const shown = hider.hide(bytes(`${lead}${value}\n`).toString('base64'));
    expect(shown).toMatch(/^\w{0,10}\[hidden: PASSWORD\][\w=]{0,4}$/);
  });
});
