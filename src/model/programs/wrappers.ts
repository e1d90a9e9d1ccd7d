import type { Names, NameTable } from '../../lib/collections/name-table.js';
import type { Syntax } from './arguments.js';
import { COMPOSE_OPTIONS, CONTAINER_SYNTAX, DOCKER_OPTIONS } from './docker.js';
import { KUBECTL_OPTIONS } from './kubectl.js';
import { NPM_OPTIONS, PACKAGE_COMMANDS } from './npm.js';

/** A program that runs the command in its arguments. */
export interface Wrapper extends Syntax {
  /** How many operands come before the command, such as the duration of `timeout`. */
  skips?: number;
  /** The command starts only after one of these words, such as `--`. */
  after?: Names;
  /** Options whose value is a script. The same goes for any that are `attached`. */
  script?: Names;
  /** Options whose value is the folder to run in. */
  folder?: Names;
  /** Options with which it runs nothing, as in `command -v`. */
  inert?: Names;
  /** Options with which it joins its operands into a script for a shell. `true`: always. */
  joins?: Names | true;
  /** A command of one word is a whole command line, which it splits. */
  splitsLoneWord?: boolean;
  /** The command is a package, perhaps with a version. */
  packaged?: boolean;
  remote?: boolean;
  sameShell?: boolean;
  /** Only these subcommands run something. */
  subcommands?: NameTable<Wrapper>;
  /** Despite `subcommands`, any word but these is run as a program too, as in `yarn tsc`. */
  ownCommands?: Names;
}

const NPX: Wrapper = {
  valued: `${NPM_OPTIONS} -p`,
  script: '-c --call',
  packaged: true,
};

const UV_RUN: Wrapper = {
  valued: `--with -w --with-editable --with-requirements --from --python -p --project --package
    --extra --group --only-group --no-group --env-file --index --index-url --spec --config-file`,
  folder: '--directory',
  packaged: true,
};

const IN_CONTAINER: Wrapper = { ...CONTAINER_SYNTAX, skips: 1, remote: true };
const COMPOSE: Wrapper = { valued: COMPOSE_OPTIONS, subcommands: { 'exec run': IN_CONTAINER } };
const AFTER_SEPARATOR: Wrapper = { after: '--' };

export const WRAPPERS: NameTable<Wrapper> = {
  // The shell's own
  'command builtin': { inert: '-v -V', sameShell: true },
  eval: { joins: true, sameShell: true },
  exec: { valued: '-a' },
  'noglob nocorrect': { sameShell: true },

  // Another user, environment, priority or time limit
  env: {
    valued: '-u --unset -P -a --argv0',
    folder: '-C --chdir',
    joins: '-S --split-string',
    attached: '-S --split-string',
  },
  sudo: {
    valued: `-u --user -g --group -h --host -p --prompt -C --close-from -r --role -t --type
      -T --command-timeout -U --other-user -R --chroot`,
    folder: '-D --chdir',
    inert: '-l --list -v --validate -e --edit',
  },
  'doas pkexec': { valued: '-u --user -C' },
  'su runuser': {
    valued: '-s --shell -g --group -u --user',
    script: '-c --command',
    after: '--',
  },
  'gosu su-exec chroot taskset chrt': { skips: 1 },
  timeout: { valued: '-s --signal -k --kill-after', skips: 1 },
  time: { valued: '-f --format -o --output' },
  nice: { valued: '-n --adjustment' },
  ionice: { valued: '-c --class -n --classdata' },
  stdbuf: { valued: '-i --input -o --output -e --error' },
  caffeinate: { valued: '-t -w' },
  'nohup setsid unbuffer chronic busybox fakeroot winpty arch valgrind torsocks': {},
  'xcrun ssh-agent retry shx': {},
  sshpass: { valued: '-p -f -d -P' },
  'cross-env proxychains proxychains4': { valued: '-f' },
  'strace ltrace': { valued: '-e -o -p -s -u -E -P -a' },
  'xvfb-run': { valued: '-n -s -e -f -p -w' },
  flock: {
    valued: '-w --wait --timeout -E --conflict-exit-code',
    script: '-c --command',
    skips: 1,
  },
  'script sg': { script: '-c --command', skips: 1 },
  watch: { valued: '-n --interval', joins: true },
  entr: { joins: '-s' },
  watchexec: { valued: '-e --exts -w --watch -i --ignore -f --filter', joins: true },
  nodemon: { script: '-x --exec', after: '--' },
  'unshare systemd-run': { valued: '-p --property -u --unit -E --setenv' },
  screen: { valued: '-S -t', inert: '-X -r -x' },
  tmux: {
    valued: '-L -S -f',
    subcommands: {
      'new new-session neww new-window split-window': {
        valued: '-s -n -t',
        folder: '-c',
        joins: true,
      },
    },
  },
  'cross-env-shell': { joins: true },
  wsl: { valued: '-d --distribution -u --user', folder: '--cd' },

  // Proxies that shorten a command's output for an agent
  rtk: {
    subcommands: {
      proxy: { splitsLoneWord: true },
      'run err test summary': { script: '-c --command', joins: true },
    },
    ownCommands: 'read smart json log env deps gain init config discover rewrite hook',
  },
  'lean-ctx': { joins: '-c', subcommands: { exec: { joins: true } }, ownCommands: 'read' },
  tokf: {
    subcommands: {
      'run err test summary': { valued: '-C --max-lines --baseline-pipe', splitsLoneWord: true },
    },
  },

  // Package runners
  'npx pnpx bunx': NPX,
  corepack: { packaged: true },
  npm: { valued: NPM_OPTIONS, subcommands: { 'exec x': NPX } },
  'pnpm yarn bun': {
    valued: '--filter -F --registry --reporter --loglevel',
    folder: '-C --dir --cwd',
    subcommands: {
      'exec dlx x': { ...NPX, script: '', joins: '-c --shell-mode' },
      workspace: { skips: 1 },
      workspaces: { subcommands: { foreach: { subcommands: { exec: {} } } } },
      run: {},
    },
    ownCommands: `${PACKAGE_COMMANDS} test start`,
  },
  lerna: { subcommands: { exec: { valued: '--scope --ignore --concurrency', joins: true } } },
  uvx: UV_RUN,
  'uv pipx': {
    ...UV_RUN,
    subcommands: { run: UV_RUN, tool: { subcommands: { run: UV_RUN } } },
  },
  'poetry pipenv pdm hatch rye pixi': { folder: '-C --directory', subcommands: { run: {} } },
  'conda mamba micromamba': {
    subcommands: { run: { valued: '-n --name -p --prefix', folder: '--cwd' } },
  },
  'bundle rbenv pyenv nodenv asdf composer': { subcommands: { exec: {} } },
  'volta fnm': { subcommands: { 'run exec': { valued: '--node --npm --yarn --using' } } },
  rustup: { subcommands: { run: { skips: 1 } } },
  'direnv nvm': { subcommands: { exec: { skips: 1 } } },
  // These carry their own kubectl and helm.
  'microk8s k3s k0s minikube': { valued: '-p --profile', packaged: true },
  mise: { subcommands: { 'exec x': { script: '-c --command', after: '--' } } },
  nix: { subcommands: { 'develop shell': { after: '-c --command' } } },
  'nix-shell': { script: '--run --command', after: '--' },

  // Programs that supply secrets to a command
  'dotenv dotenv-cli': {
    valued: '-e -f -v -c',
    subcommands: { run: {} },
    ownCommands: 'get set list unset',
  },
  'env-cmd': { valued: '-f --file -e --environments -r --rc-file' },
  'dotenvx devbox': { subcommands: { run: AFTER_SEPARATOR } },
  'doppler infisical': { subcommands: { run: { ...AFTER_SEPARATOR, script: '--command' } } },
  'op railway': {
    subcommands: { run: { valued: '--env-file --account -s --service -e --environment' } },
  },
  sops: { subcommands: { 'exec-env': { skips: 1, joins: true } } },
  'aws-vault chamber': { subcommands: { exec: AFTER_SEPARATOR } },

  // Elsewhere
  ssh: {
    valued: '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w',
    skips: 1,
    joins: true,
    remote: true,
  },
  'heroku fly flyctl': { subcommands: { run: { valued: '-a --app', joins: true, remote: true } } },
  vagrant: { subcommands: { ssh: { script: '-c --command', after: '--', remote: true } } },
  'docker podman': {
    valued: DOCKER_OPTIONS,
    subcommands: {
      'exec run': IN_CONTAINER,
      container: { subcommands: { 'exec run': IN_CONTAINER } },
      compose: COMPOSE,
    },
  },
  'docker-compose': COMPOSE,
  'kubectl oc': {
    valued: KUBECTL_OPTIONS,
    subcommands: { 'exec run debug': { after: '--', remote: true } },
  },
};
