import { statSync } from 'node:fs';
import { expandHome, parentOf, resolvePath } from '../../lib/portable-path.js';
import { NO_FILES, type Site } from '../../model/meaning/actions.js';
import { pathFinder } from '../../model/meaning/paths.js';
import { parsePathPattern, type PathPattern } from '../../model/path-pattern.js';
import { rulesOfKind } from '../../model/rule.js';
import { attempt, nativePath } from '../disk.js';
import type { Rulebook } from '../model.js';
import { recentPaths } from './path-cache.js';
import { filesBelow } from './walk.js';

/** How much of the folders around a call is searched afresh, and how much of the home folder at all. */
const NEARBY_ENTRIES = 600;
const OUTSIDE_ENTRIES = 5000;
const MAX_POINTERS = 100;

/** A folder of this many bytes has thousands of entries. */
const CROWDED = 128 * 1024;

/**
 * The files that `deny read` rules cover. The whole project is walked only now and then. The working
 * folder, the paths in `pointers` and the places that the rules name are looked at for every call.
 */
export function guardedFiles({ rules }: Rulebook, site: Site, pointers: string[]): string[] {
  const denies = rulesOfKind(rules, 'read').filter(({ effect }) => effect === 'deny');
  const written = denies.flatMap(({ subject }) => subject.patterns);
  if (written.length === 0) return [];
  const patterns = written.map(parsePathPattern);
  const mayCount = quickTest(patterns);

  const walked = recentPaths([site.root, site.home, ...written].join('\n'), () => [
    ...filesBelow([site.root], mayCount),
    ...patterns.flatMap((pattern) => outsideFiles(pattern, site, mayCount)),
  ]);

  const named = patterns.map((pattern) => startOf(pattern, site)).filter(isNarrow(site));
  const pointed = pointedAt(pointers, site);
  const folders = [site.cwd, ...pointed, ...pointed.map(parentOf), ...named];
  const worthListing = [...new Set(folders)].filter((path) => isWorthListing(path, walked.at));
  const nearby = filesBelow(worthListing, mayCount, { entries: NEARBY_ENTRIES });

  const rulesFor = pathFinder(denies, { ...site, files: NO_FILES });
  return [...new Set([...nearby, ...pointed, ...named, ...walked.paths])].filter(
    (path) =>
      mayCount(path) &&
      site.files.kind(path) === 'file' &&
      rulesFor({ kind: 'read', path, reach: 'itself' }).length > 0,
  );
}

/** The matcher is too slow for every file of a project. A match holds the pattern's last plain text. */
function quickTest(patterns: PathPattern[]): (path: string) => boolean {
  const texts = patterns.map(({ segments }) => {
    const runs = segments.join('/').split(/[*?/]+/);
    return (runs.findLast(Boolean) ?? '').replace(/\W/g, '\\$&');
  });
  const expression = new RegExp([...new Set(texts)].join('|'), 'i');
  return (path) => expression.test(path);
}

function plainLead({ segments }: PathPattern): string[] {
  const wild = segments.findIndex((segment) => /[*?]/.test(segment));
  return wild < 0 ? segments : segments.slice(0, wild);
}

/** The file or folder that holds all that a pattern matches. */
function startOf(pattern: PathPattern, { root, home }: Site): string {
  const base = { project: root, home, disk: '/' }[pattern.base];
  return resolvePath(base, plainLead(pattern).join('/'));
}

function isNarrow({ root, home }: Site): (path: string) => boolean {
  return (path) => path !== '/' && path !== home && path !== root;
}

/** A pattern for the whole disk is sought in the home folder. */
function outsideFiles(
  pattern: PathPattern,
  site: Site,
  mayCount: (path: string) => boolean,
): string[] {
  const start = startOf(pattern, site);
  if (start === site.root) return [];
  const entries = pattern.base === 'project' ? Infinity : OUTSIDE_ENTRIES;
  const isShallow = !isNarrow(site)(start) && !pattern.segments.includes('**');
  const depth = isShallow ? pattern.segments.length - 1 : Infinity;
  return filesBelow([start === '/' ? site.home : start], mayCount, { entries, depth });
}

/** The paths among some words. A word may lead on from a folder before it, as after `cd`. */
function pointedAt(words: string[], { cwd, home, files }: Site): string[] {
  const found = new Set<string>();
  let lastFolder = cwd;
  for (const word of [...new Set(words)].slice(0, MAX_POINTERS)) {
    for (const from of new Set([cwd, lastFolder])) {
      const path = resolvePath(from, expandHome(word, home));
      const kind = files.kind(path);
      if (kind) found.add(path);
      if (kind === 'folder') lastFolder = path;
    }
  }
  return [...found];
}

function isWorthListing(path: string, walkedAt: number): boolean {
  const stats = attempt(() => statSync(nativePath(path), { throwIfNoEntry: false }));
  return stats?.isDirectory() === true && (stats.size < CROWDED || stats.mtimeMs >= walkedAt);
}
