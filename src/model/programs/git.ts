import { hasFlag, type Grammar, type Reading } from './grammar.js';

export const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env --attr-source';

const FORCE = { '-f': '--force' };
const MESSAGE = '-m --message -F --file';

export const GIT: Grammar = {
  valued: GIT_OPTIONS,
  commands: {
    push: {
      valued: '-o --push-option --repo --receive-pack --exec',
      same: {
        ...FORCE,
        '-d': '--delete',
        '-u': '--set-upstream',
        '-n': '--dry-run',
        '--branches': '--all',
      },
      abbreviates:
        '--delete --dry-run --mirror --no-verify --no-verbose --prune --tags --force-with-lease --force',
      implies: pushedRefs,
    },
    commit: {
      valued: `${MESSAGE} -C -c -t --template --author --date --fixup --squash --trailer`,
      attached: '-S -u',
      same: { '-n': '--no-verify', '-a': '--all', '-m': '--message', '-s': '--signoff' },
      abbreviates: '--amend --no-verify --no-verbose --all --allow-empty',
    },
    reset: { abbreviates: '--hard --help --soft --mixed --merge --keep' },
    clean: {
      valued: '-e --exclude',
      same: { ...FORCE, '-n': '--dry-run' },
      abbreviates: '--force --dry-run',
    },
    branch: {
      valued: '-u --set-upstream-to --sort --format',
      same: {
        ...FORCE,
        '-d': '--delete',
        '-D': '--delete --force',
        '-m': '--move',
        '-M': '--move --force',
        '-r': '--remotes',
        '-a': '--all',
      },
      abbreviates: '--delete --force --format --move',
    },
    checkout: { valued: '-b -B --orphan', same: FORCE },
    switch: { valued: '-c -C --orphan', same: { '-f --discard-changes': '--force' } },
    restore: {
      valued: '-s --source',
      same: { '-s': '--source', '-S': '--staged', '-W': '--worktree' },
    },
    'add stage': { same: { ...FORCE, '-A': '--all', '-u': '--update', '-p': '--patch' } },
    rm: { same: FORCE },
    mv: { same: FORCE },
    tag: { valued: `${MESSAGE} -u`, same: { ...FORCE, '-d': '--delete', '-a': '--annotate' } },
    merge: { valued: `${MESSAGE} -s --strategy -X` },
    rebase: { valued: '-x --exec --onto -s --strategy -X', same: { '-i': '--interactive' } },
    pull: { same: { ...FORCE, '-r': '--rebase' } },
    fetch: { same: { ...FORCE, '-p': '--prune' } },
    config: { valued: '-f --file --type --default' },
    log: { valued: '-n -S -G -L --grep --author --committer --since --until' },
    diff: { valued: '-S -G -O --output' },
    show: { valued: '-S -G -O --output' },
    grep: { valued: '-e -f -A -B -C -m --max-depth' },
    clone: { valued: '-b --branch --depth -c -o --filter' },
    blame: { valued: '-L' },
    archive: { valued: '-o --output --format --prefix' },
    'update-ref': { valued: '-m' },
    stash: { valued: '-m --message', global: true, depth: 1 },
    remote: { commands: { 'remove rm': {} } },
    worktree: { commands: {}, same: FORCE, global: true },
    submodule: { commands: {}, same: FORCE, global: true },
    reflog: { depth: 1 },
    lfs: { depth: 1 },
  },
};

/** `+main` forces, `:main` deletes, `--mirror` does both, and `HEAD:main` pushes to `main`. */
function pushedRefs(reading: Reading): Reading[] {
  const texts = reading.words.map(({ text }) => text);
  const mirrors = hasFlag(reading, '--mirror');
  const implied = [
    ...(mirrors || texts.some((text) => /^\+./.test(text)) ? ['--force'] : []),
    ...(mirrors || texts.some((text) => /^\+?:./.test(text)) ? ['--delete'] : []),
  ];
  const options = [...reading.options, ...implied.map((name) => ({ name }))];
  const words = texts.map((text) => ({
    text: text.replace(/^\+?(?:[^:]*:)?(?:refs\/heads\/)?/, ''),
  }));
  return [{ ...reading, options, words }];
}
