import { hasFlag, type Grammar, type Reading } from './grammar.js';

export const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env --attr-source';

const FORCE = { '-f': '--force' };
const FORCIBLE: Grammar = { same: FORCE, abbreviates: '--force' };
const UNVERIFIED = '--no-verify --no-verify-signatures --no-verbose';
const MESSAGE = '-m --message -F --file';

/** The names of settings may be written in any case. */
const lowerCase = (name: string): string => name.toLowerCase();

export const GIT: Grammar = {
  valued: GIT_OPTIONS,
  flags: `--paginate --bare --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs
    --exec-path --html-path --man-path --info-path --version`,
  respell: ({ name, value }) =>
    name === '-c' || name === '--config-env'
      ? { name: '-c', value: value?.replace(/^[^=]*/, lowerCase) }
      : { name, value },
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
    checkout: {
      valued: '-b -B --orphan --conflict',
      same: { ...FORCE, '-p': '--patch' },
      abbreviates: '--force --detach --merge --ours --theirs --patch --track',
    },
    switch: {
      valued: '-c -C --orphan',
      same: { '-f --discard-changes': '--force' },
      abbreviates: '--force --force-create --discard-changes --detach --merge',
    },
    restore: {
      valued: '-s --source',
      same: { '-s': '--source', '-S': '--staged', '-W': '--worktree', '-p': '--patch' },
      abbreviates: '--source --staged --worktree --patch',
    },
    'add stage': {
      same: { ...FORCE, '-A': '--all', '-u': '--update', '-p': '--patch', '-n': '--dry-run' },
      abbreviates: '--force --all --update --patch --dry-run',
    },
    rm: { same: { ...FORCE, '-n': '--dry-run' }, abbreviates: '--force --cached --dry-run' },
    mv: FORCIBLE,
    tag: {
      valued: `${MESSAGE} -u`,
      same: { ...FORCE, '-d': '--delete', '-a': '--annotate' },
      abbreviates: '--force --format --delete --annotate',
    },
    merge: { valued: `${MESSAGE} -s --strategy -X`, abbreviates: `${UNVERIFIED} --abort --squash` },
    rebase: {
      valued: '-x --exec --onto -s --strategy -X',
      same: { '-i': '--interactive' },
      abbreviates: `${UNVERIFIED} --interactive --root --abort --skip`,
    },
    pull: { same: { ...FORCE, '-r': '--rebase' }, abbreviates: `${UNVERIFIED} --force --rebase` },
    fetch: { same: { ...FORCE, '-p': '--prune' }, abbreviates: '--force --prune --prune-tags' },
    gc: { abbreviates: '--prune --aggressive --auto' },
    prune: { same: { '-n': '--dry-run' } },
    config: { valued: '-f --file --type --default', implies: inLowerCase },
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
    worktree: { ...FORCIBLE, commands: {}, global: true },
    submodule: { ...FORCIBLE, commands: {}, global: true },
    reflog: { depth: 1, same: { '-n': '--dry-run' }, global: true },
    lfs: { depth: 1 },
  },
};

function inLowerCase(reading: Reading): Reading[] {
  return [{ ...reading, words: reading.words.map(({ text }) => ({ text: lowerCase(text) })) }];
}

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
