import type { Names, NameTable } from '../../lib/collections/name-table.js';
import type { Syntax } from './arguments.js';

/** Which arguments of a program are files, and what it does to them. */
export interface FileUse extends Syntax {
  /** `rewrite` reads and writes. `filter` reads its first operand and writes its second. */
  operands?: 'read' | 'write' | 'rewrite' | 'remove' | 'filter';
  /** The first operand is a pattern, a script or a mode (`2`: the first two are)… */
  leadingText?: true | 2;
  /** …unless one of these options supplies that, or the operand looks like this. */
  textOptions?: Names;
  notText?: RegExp;
  /** Operands that are neither that nor files. */
  notFiles?: RegExp;
  /** Options whose value is a file that it reads, or writes. */
  inputs?: Names;
  outputs?: Names;
  /** Options with which it writes the operands that it reads. */
  inPlace?: Names;
  /** Options with which it writes nothing. */
  dryRun?: Names;
  /** Options with which a change reaches all the way down. `true`: always. */
  recursive?: Names | true;
  /** Options with which it goes through folders, by default the working one. `true`: always. */
  searches?: Names | true;
  /** Options whose value is a pattern for the names of the files that it searches. */
  filters?: Names;
  /** Options with which it shows nothing of a file. */
  blind?: Names;
  /** It changes a file's owner or its permissions, and not what the file holds. */
  changes?: 'owner' | 'mode';
  /** It reads the files in a folder that it is given, where most programs refuse one. */
  descends?: boolean;
  /** It does nothing to a folder that exists. */
  skipsFolders?: boolean;
  /** Only these subcommands use files. */
  subcommands?: NameTable<FileUse>;
  /** Options before the subcommand whose value is the folder to work in. */
  folder?: Names;
}

const READS: FileUse = { operands: 'read' };
const SETS_ATTRIBUTES: FileUse = {
  operands: 'write',
  leadingText: true,
  textOptions: '-r -w -x -i --reference',
  recursive: '-R --recursive',
};
const CONTEXT_OPTIONS = '-A -B -C -m --after-context --before-context --context --max-count';

/** Programs that look only at names or sizes, or that use a key without showing it. */
export const NON_READERS: Names = `ls ll la dir tree exa eza lsd stat test [ [[ du df echo printf
  basename dirname realpath readlink which whereis type true false : export declare local readonly
  typeset getfacl lsattr namei lsof fuser locate mktemp man help logger say write-host write-output
  get-childitem gci get-item gi test-path resolve-path venv virtualenv ssh-add ssh-copy-id sftp mosh
  autossh inotifywait fswatch dotenv-linter gitleaks trufflehog detect-secrets git-crypt pre-commit`;

export const FILE_USERS: NameTable<FileUse> = {
  // Readers
  [`cat tac rev more most zcat gzcat bzcat xzcat zless wc sum cksum md5 md5sum sha1sum sha256sum
    sha512sum shasum b2sum file comm colordiff sdiff diff3 vimdiff hd lolcat view open xdg-open code`]:
    READS,
  'head tail': { operands: 'read', valued: '-n --lines -c --bytes -s --pid' },
  less: { operands: 'read', valued: '-p -P -x -b -j', outputs: '-o -O' },
  'bat batcat': { operands: 'read', valued: '-l --language -r --line-range -H --style --theme' },
  nl: { operands: 'read', valued: '-w -b' },
  'fold fmt pr expand unexpand': { operands: 'read', valued: '-w' },
  'cut paste': { operands: 'read', valued: '-d --delimiter -f --fields -c --characters -b' },
  'column join': { operands: 'read', valued: '-s -o -c -1 -2' },
  'od hexdump strings': { operands: 'read', valued: '-A -j -N -t -n -e' },
  'base64 base32': { operands: 'read', valued: '-w --wrap', outputs: '-o --output' },
  iconv: { operands: 'read', valued: '-f -t --from-code --to-code', outputs: '-o --output' },
  'sort shuf': { operands: 'read', valued: '-k --key -t -S -T', outputs: '-o --output' },
  uniq: { operands: 'filter', valued: '-f -s -w' },
  xxd: { operands: 'filter', wholeWords: true, valued: '-c -cols -s -seek -l -len -g -o' },
  split: { operands: 'filter', valued: '-a -b -l -n -C' },
  'diff cmp': {
    descends: true,
    operands: 'read',
    valued: '-x --exclude -I --ignore-matching-lines -L --label -U -C -W',
    inputs: '-X --exclude-from --from-file --to-file',
  },
  'json.tool': { operands: 'filter', valued: '--indent' },
  '7z 7za': { subcommands: { 'a u': { operands: 'read', leadingText: true, descends: true } } },
  gh: {
    subcommands: {
      gist: {
        subcommands: { 'create new': { operands: 'read', valued: '-d --desc -f --filename' } },
      },
      'pr issue': { valued: '-t --title -b --body', inputs: '-F --body-file' },
      release: { subcommands: { upload: { operands: 'read', leadingText: true } } },
      'secret variable': { inputs: '-f --env-file' },
      api: { inputs: '--input' },
    },
  },
  'rtk lean-ctx': {
    subcommands: {
      'read smart json log': {
        operands: 'read',
        valued: '-l --level -m --max-lines --mode --tail-lines -d --depth',
      },
    },
  },
  sqlite3: { operands: 'read', wholeWords: true, valued: '-cmd -separator' },
  openssl: { wholeWords: true, inputs: '-in', outputs: '-out -keyout', blind: '-pubout -modulus' },
  'ssh-keygen': { inputs: '-f', blind: '-t -l -R -F' },
  sops: { operands: 'read', outputs: '--output', inPlace: '-i --in-place' },
  'gpg age': { operands: 'read', valued: '-r --recipient -u', outputs: '-o --output' },

  // Searches
  'grep egrep fgrep zgrep ugrep': {
    operands: 'read',
    leadingText: true,
    textOptions: '-e --regexp -f --file',
    valued: `${CONTEXT_OPTIONS} -e --regexp -d -D --include --exclude --exclude-dir --label
      --binary-files --directories --devices --group-separator`,
    inputs: '-f --file --exclude-from',
    searches: '-r -R --recursive --dereference-recursive',
    filters: '--include',
  },
  rg: {
    operands: 'read',
    leadingText: true,
    textOptions: '-e --regexp -f --file --files',
    valued: `${CONTEXT_OPTIONS} -e --regexp -g --glob --iglob -t --type -T --type-not --type-add
      -r --replace -d --max-depth -j --threads -M --max-columns -E --encoding --color --colors
      --sort --sortr --ignore-file --max-filesize --pre --pre-glob --engine --context-separator`,
    inputs: '-f --file',
    searches: true,
    filters: '-g --glob --iglob',
  },
  'ag ack': {
    operands: 'read',
    leadingText: true,
    valued: `${CONTEXT_OPTIONS} -G --ignore --ignore-dir --depth`,
    searches: true,
  },

  // Stream editors
  sed: {
    operands: 'read',
    leadingText: true,
    textOptions: '-e --expression -f --file',
    valued: '-e --expression -l',
    attached: '-i',
    inputs: '-f --file',
    inPlace: '-i -I --in-place',
  },
  awk: {
    operands: 'read',
    leadingText: true,
    textOptions: '-f --file -e --source',
    valued: '-F --field-separator -v --assign -e --source -i',
    inputs: '-f --file',
    inPlace: '-i',
    notFiles: /^\w+=(?!=)[^\s{;]*$/,
  },
  'jq gojq jaq': {
    operands: 'read',
    leadingText: true,
    textOptions: '-f --from-file',
    valued: '--indent -L',
    paired: '--arg --argjson --rawfile --slurpfile',
    inputs: '-f --from-file --rawfile --slurpfile',
  },
  yq: {
    operands: 'read',
    notFiles: /^(?:e|eval|ea|eval-all)$/,
    leadingText: true,
    notText: /^[\w./-]+\.(?:ya?ml|json)$/,
    valued: '-o -p -I',
    inPlace: '-i --inplace --in-place',
  },

  sd: { operands: 'rewrite', leadingText: 2, valued: '-f --flags -n', dryRun: '-p --preview' },

  // Writers
  'tee sponge mkfifo': { operands: 'write' },
  touch: { operands: 'write', valued: '-d --date -t -r --reference' },
  truncate: { operands: 'write', valued: '-s --size -r --reference' },
  mkdir: { operands: 'write', valued: '-m --mode', skipsFolders: true },
  chmod: { ...SETS_ATTRIBUTES, changes: 'mode' },
  'chown chgrp': { ...SETS_ATTRIBUTES, changes: 'owner' },
  chattr: SETS_ATTRIBUTES,
  'rm unlink rmdir': { operands: 'remove', recursive: '-r -R --recursive' },
  'rimraf del-cli trash trash-put': { operands: 'remove', recursive: true },
  shred: { operands: 'write', valued: '-n --iterations -s --size' },
  'vi vim nvim ex ed nano pico emacs micro sudoedit': {
    operands: 'rewrite',
    valued: '-c --cmd -u',
  },
  rename: { operands: 'rewrite', leadingText: true, dryRun: '-n' },
  sudo: { valued: '-u -g', stops: true, inPlace: '-e --edit' },
  'dos2unix unix2dos': { operands: 'rewrite' },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': {
    operands: 'rewrite',
    dryRun: '-c --stdout -t --test -l --list -k --keep',
  },

  // Formatters
  prettier: {
    descends: true,
    operands: 'read',
    valued: '--config --ignore-path --parser',
    inPlace: '-w --write',
  },
  eslint: {
    descends: true,
    operands: 'read',
    valued: '-c --config --ignore-pattern --ext',
    inPlace: '--fix',
  },
  'gofmt goimports shfmt': { descends: true, operands: 'read', inPlace: '-w' },
  'clang-format': { operands: 'read', inPlace: '-i' },
  'black isort rustfmt': { operands: 'rewrite', valued: '--exclude', dryRun: '--check --diff' },
  biome: {
    subcommands: {
      'format check lint': { operands: 'read', descends: true, inPlace: '--write --fix' },
    },
  },
  ruff: {
    subcommands: {
      format: { operands: 'rewrite', dryRun: '--check --diff' },
      check: { operands: 'read', descends: true, inPlace: '--fix' },
    },
  },
  'terraform tofu': {
    wholeWords: true,
    folder: '-chdir',
    subcommands: {
      fmt: { operands: 'rewrite', searches: true, wholeWords: true, dryRun: '-check' },
    },
  },
};
