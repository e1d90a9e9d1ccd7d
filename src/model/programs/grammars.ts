import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import { allOf } from './arguments.js';
import { DOCKER } from './docker.js';
import { FILE_USERS } from './file-users.js';
import { GH } from './gh.js';
import { GIT } from './git.js';
import { hasFlag, type Grammar, type Reading } from './grammar.js';
import { KUBECTL } from './kubectl.js';
import { NPM, NPM_LIKE } from './npm.js';
import { WRAPPERS } from './wrappers.js';

const RECURSIVE_AND_FORCE = { '-r -R': '--recursive', '-f': '--force' };

const TERRAFORM: Grammar = {
  wholeWords: true,
  global: true,
  valued: '-var -var-file -target -replace -out -state -backup -lock-timeout -parallelism',
  commands: {
    state: { commands: { 'rm remove': {}, 'mv move': {}, 'list ls': {} } },
    'workspace env': { depth: 1 },
    apply: {
      implies: (reading) =>
        hasFlag(reading, '-destroy') ? [{ ...reading, words: [{ text: 'destroy' }] }] : [],
    },
  },
};

const GRAMMARS: NameTable<Grammar> = {
  git: GIT,
  'terraform tofu': TERRAFORM,
  'kubectl oc': KUBECTL,
  'docker podman': DOCKER,
  npm: NPM,
  'pnpm yarn bun': NPM_LIKE,
  gh: GH,
  rm: { same: RECURSIVE_AND_FORCE, abbreviates: '--recursive --force' },
  cp: { same: RECURSIVE_AND_FORCE },
  'chmod chown chgrp': { same: { '-R': '--recursive' }, abbreviates: '--recursive --reference' },
  'find dd': { wholeWords: true, valued: '-name -iname -path -regex' },
  make: { valued: '-C --directory -f --file -I -o -W' },
  'sh bash zsh dash': { valued: '-o', stops: true },
  curl: {
    valued: '-X --request -d --data -H --header -o --output -u --user -F --form -T -A -w -m',
    same: { '-X': '--request', '-d': '--data', '-k': '--insecure', '-o': '--output' },
  },
  helm: {
    valued: '-n --namespace --kube-context --kubeconfig -f --values --set --version --timeout',
    same: { '-n': '--namespace', '-f': '--values' },
    flags: '--debug',
    global: true,
    commands: { 'uninstall delete del un': {}, 'list ls': {}, repo: { depth: 1 } },
  },
  aws: {
    valued: '--profile --region --output --endpoint-url --query --color --ca-bundle',
    flags: '--debug --version --cli-auto-prompt',
    global: true,
    depth: 2,
  },
  cargo: {
    valued: '-C -Z --config --color --manifest-path -p --package --registry --token --features',
    flags: '--locked --offline --frozen --verbose --quiet',
    global: true,
    commands: { publish: { same: { '-n': '--dry-run' } } },
  },
  // Each operand is a goal, in any place.
  'mvn mvnw gradle gradlew setup.py': {
    wholeWords: true,
    valued: '-f -s -P -pl -x -p -tests -exclude-task',
  },
  checkrein: { valued: '-C', depth: 1 },
};

/** Programs that are another one's subcommand under a name of their own. */
export const SUBCOMMAND_PROGRAMS: NameTable<[program: string, subcommand: string]> = {
  'docker-compose': ['docker', 'compose'],
};

export function grammarOf(program: string): Grammar | undefined {
  const known = rowOf(GRAMMARS, program);
  if (known) return known;

  const fileUse = rowOf(FILE_USERS, program);
  if (fileUse?.operands) {
    const { valued, inputs, outputs, attached, paired, wholeWords } = fileUse;
    return { valued: allOf(valued, inputs, outputs), attached, paired, wholeWords };
  }

  // In a rule such as `sudo rm`, the wrapped program has the place of a subcommand.
  const wrapper = rowOf(WRAPPERS, program);
  if (!wrapper || wrapper.skips || wrapper.subcommands) return undefined;
  return {
    valued: allOf(wrapper.valued, wrapper.script, wrapper.folder),
    depth: 1,
    implies: byBaseName,
  };
}

function byBaseName(reading: Reading): Reading[] {
  const [program, ...rest] = reading.words;
  return program ? [{ ...reading, words: [{ text: baseName(program.text) }, ...rest] }] : [];
}
