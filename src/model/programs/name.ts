import { keyOf, namesIn, type NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';

/** Other names of one program. */
const SYNONYMS: NameTable<true> = {
  'python py': true,
  'node nodejs': true,
  'sed gsed': true,
  'awk gawk mawk nawk': true,
  'make gmake': true,
  'tar gtar bsdtar': true,
  'find gfind': true,
  'timeout gtimeout': true,
  'yarn yarnpkg': true,
};

const DECORATED = /[A-Z./\\]|^(?:python|pip)\d/;

const OTHER_NAMES = new Set(Object.keys(SYNONYMS).flatMap((names) => names.split(' ').slice(1)));

/** Whether `programName` would leave a word as it is, and it is no pattern. */
export function isPlainName(word: string): boolean {
  return /^[a-z-]+$/.test(word) && !OTHER_NAMES.has(word);
}

/** A program is known by its base name: `C:\Git\bin\GIT.EXE` is `git`, and `pip3.12` is `pip`. */
export function programName(word: string): string {
  const name = DECORATED.test(word) ? undecorated(word) : word;
  const synonyms = keyOf(SYNONYMS, name);
  return synonyms === undefined ? name : (namesIn(synonyms)[0] ?? name);
}

function undecorated(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|com)$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
}
