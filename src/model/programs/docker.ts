import type { Syntax } from './arguments.js';
import { hasFlag, type Grammar, type Reading } from './grammar.js';

export const DOCKER_OPTIONS =
  '-H --host -c --context -l --log-level --config --tlscacert --tlscert --tlskey';

export const COMPOSE_OPTIONS =
  '-f --file -p --project-name --profile --env-file --project-directory --progress --ansi --parallel';

/** Of `run`, `exec` and `create`. What follows the image belongs to the command inside it. */
export const CONTAINER_SYNTAX: Syntax = {
  valued: '-e -v -p -w -u -l -h -m -a -c',
  switches: `--detach --interactive --tty --rm --privileged --init --read-only --publish-all --quiet
    --no-healthcheck --oom-kill-disable --sig-proxy --no-deps --no-TTY --no-tty --service-ports
    --build --use-aliases --remove-orphans --quiet-pull --help`,
  stops: true,
};

const FORCE_AND_ALL = { '-f': '--force', '-a': '--all' };
const PRUNE: Grammar = { valued: '--filter', same: FORCE_AND_ALL };

const START: Grammar = {
  ...CONTAINER_SYNTAX,
  same: {
    '-v': '--volume',
    '-e': '--env',
    '-p': '--publish',
    '-u': '--user',
    '-d': '--detach',
    '-i': '--interactive',
    '-t': '--tty',
    '--net': '--network',
  },
};

const STORE: Grammar = {
  commands: { 'rm remove': { same: FORCE_AND_ALL }, 'ls list': {}, prune: PRUNE },
};

const BUILDER: Grammar = {
  commands: {
    ...STORE.commands,
    build: {
      valued: '-t --tag -f --file --build-arg --target',
      same: { '-t': '--tag' },
      implies: imageCommands,
    },
    bake: { valued: '-f --file --set', implies: imageCommands },
  },
};

const COMPOSE: Grammar = {
  valued: COMPOSE_OPTIONS,
  same: { '-f': '--file', '-p': '--project-name' },
  commands: {
    down: { valued: '-t --timeout --rmi', same: { '-v --volume': '--volumes' } },
    up: { same: { '-d': '--detach' } },
    rm: { same: { '-f': '--force', '-v': '--volumes', '-s': '--stop' } },
    run: START,
    exec: START,
  },
};

export const DOCKER: Grammar = {
  valued: DOCKER_OPTIONS,
  same: { '-H': '--host', '-c': '--context' },
  shortcuts: {
    ...Object.fromEntries(
      ['run', 'exec', 'create', 'rm', 'kill', 'stop', 'start', 'restart', 'cp', 'logs'].map(
        (verb) => [verb, `container ${verb}`],
      ),
    ),
    ...Object.fromEntries(['push', 'pull', 'build', 'tag'].map((verb) => [verb, `image ${verb}`])),
    ps: 'container ls',
    images: 'image ls',
    rmi: 'image rm',
  },
  commands: {
    container: {
      commands: {
        run: START,
        exec: START,
        create: START,
        'rm remove': { same: { '-f': '--force', '-v': '--volumes' } },
        'ls list ps': { valued: '-f --filter --format', same: { '-a': '--all' } },
        prune: PRUNE,
      },
    },
    image: BUILDER,
    volume: STORE,
    network: STORE,
    system: STORE,
    builder: BUILDER,
    buildx: BUILDER,
    stack: STORE,
    service: STORE,
    compose: COMPOSE,
  },
};

/** `buildx build` is `build`, and with `--push` it is `push` too. */
function imageCommands(reading: Reading): Reading[] {
  return (hasFlag(reading, '--push') ? ['build', 'push'] : ['build']).map((verb) => ({
    ...reading,
    words: [{ text: 'image' }, { text: verb }, ...reading.words.slice(2)],
  }));
}
