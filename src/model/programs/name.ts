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
