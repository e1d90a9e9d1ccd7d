import type { Grammar } from './grammar.js';

export const NPM_OPTIONS = `--prefix -C --workspace -w --registry --userconfig --globalconfig --cache
  --loglevel --tag --access --otp --scope --omit --include --location --package --script-shell
  --before --proxy --https-proxy --auth-type --pack-destination --preid -m --message
  --fetch-retries --fetch-timeout --maxsockets --cafile --node-options --install-strategy`;

const SAME = {
  '-g': '--global',
  '-f': '--force',
  '-y': '--yes',
  '-D': '--save-dev',
  '-E': '--save-exact',
};
const GROUP: Grammar = { depth: 1 };

export const NPM: Grammar = {
  valued: NPM_OPTIONS,
  same: { ...SAME, '-w': '--workspace', '-C': '--prefix' },
  global: true,
  shortcuts: {
    'test t tst': 'run test',
    start: 'run start',
    stop: 'run stop',
    restart: 'run restart',
  },
  commands: {
    'install i add in ins inst insta instal isnt isnta isntal isntall': {},
    'ci clean-install ic install-clean': {},
    'uninstall remove rm r un unlink': {},
    'update up upgrade udpate': {},
    'publish pu pub publ publi publis': {},
    'unpublish unp unpub': {},
    'run run-script rum urn': GROUP,
    'exec x': GROUP,
    'login adduser add-user': {},
    'view info show v': {},
    'ls list': {},
    'link ln': {},
    'init create innit': {},
    'config c': { commands: { 'delete rm del': {} } },
    'dist-tag dist-tags': GROUP,
    'owner author': GROUP,
    cache: { commands: { 'clean clear rm': {} } },
    token: GROUP,
    access: GROUP,
    audit: GROUP,
  },
  implies: (reading) =>
    reading.options.some(({ name, value }) => name === '--location' && value === 'global')
      ? [{ ...reading, options: [...reading.options, { name: '--global' }] }]
      : [],
};

/** pnpm, yarn and bun, in which `run` may be left out. */
export const NPM_LIKE: Grammar = {
  valued: '--filter -F -C --dir --cwd --registry --tag --access --otp --reporter --loglevel',
  same: { ...SAME, '-r': '--recursive', '-F': '--filter' },
  global: true,
  commands: {
    'install i': {},
    'remove rm uninstall un': {},
    'update up upgrade': {},
    'run run-script': GROUP,
    npm: GROUP,
    global: GROUP,
  },
  implies: (reading) => {
    const [first, ...rest] = reading.words;
    if (first?.text === 'workspace') return [{ ...reading, words: rest.slice(1) }];
    if (first?.text === 'run' || first?.text === 'npm') return [{ ...reading, words: rest }];
    return [{ ...reading, words: [{ text: 'run' }, ...reading.words] }];
  },
};
