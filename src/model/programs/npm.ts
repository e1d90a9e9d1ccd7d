import { isAmong } from '../../lib/collections/name-table.js';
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
const FLAGS = `--silent --quiet --verbose --json --offline --prefer-offline --ignore-scripts --dry-run
  --if-present --workspaces --parallel --stream --frozen-lockfile --non-interactive --bun`;
const GROUP: Grammar = { depth: 1 };

export const NPM: Grammar = {
  valued: NPM_OPTIONS,
  flags: FLAGS,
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

/** What pnpm, yarn and bun do themselves, even when a script has the same name. */
export const PACKAGE_COMMANDS = `add install i remove rm uninstall un update up upgrade link ln unlink
  list ls why info view audit outdated init create pack publish unpublish patch config set cache store
  env import prune rebuild login logout version help bin root deploy fetch dedupe`;

/** pnpm, yarn and bun, in which `run` may be left out. */
export const NPM_LIKE: Grammar = {
  valued: '--filter -F -C --dir --cwd --registry --tag --access --otp --reporter --loglevel',
  flags: FLAGS,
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
    if (first?.text === 'recursive') return [{ ...reading, words: rest }];
    if (first?.text === 'workspaces' && rest[0]?.text === 'foreach') {
      const command = rest.slice(rest.findIndex(({ text }) => text === 'npm') + 1);
      return [{ ...reading, words: command[0] === rest[0] ? rest.slice(1) : command }];
    }
    if (first?.text === 'npm') return [{ ...reading, words: rest }];
    const script = first?.text === 'run' ? rest : reading.words;
    if (isAmong(script[0]?.text ?? '', PACKAGE_COMMANDS)) return [];
    return [{ ...reading, words: script === rest ? rest : [{ text: 'run' }, ...script] }];
  },
};
