import { once } from '../../lib/collections/remembered.js';
import { expandHome, parentOf, resolvePath, segmentsBelow } from '../../lib/portable-path.js';
import { NO_FILES, type Site } from '../../model/meaning/actions.js';
import { pathFinder } from '../../model/meaning/paths.js';
import { isDevice } from '../../model/meaning/places.js';
import { parsePathPattern, type PathPattern } from '../../model/path-pattern.js';
import { rulesOfKind } from '../../model/rule.js';
import type { Rulebook } from '../model.js';
import { recentPaths } from './path-cache.js';
import { filesBelow } from './walk.js';

/** How much of the folders around a call is searched afresh, and how much of the home folder at all. */
const NEARBY = { entries: 300 };
const IN_HOME = { entries: 5000, depth: 3 };
const MAX_POINTERS = 100;

type PathTest = (path: string) => boolean;

/** These hold no files, and `/proc` shows what other programs keep in memory. */
const isOfSystem: PathTest = (path) => isDevice(path) || /^\/(?:proc|sys)(?:\/|$)/.test(path);

/**
 * The files that `deny read` rules cover. The project and the home folder are walked only now and
 * then. The working folder and the paths among `pointers` are looked at for every call.
 */
export function guardedFiles({ rules }: Rulebook, site: Site, pointers: string[]): string[] {
  const denies = rulesOfKind(rules, 'read').filter(({ effect }) => effect === 'deny');
  if (denies.length === 0) return [];
  const subjects = denies.map(({ subject }) => subject);
  const patterns = once(() =>
    subjects.flatMap((subject) => subject.patterns).map(parsePathPattern),
  );

  const mayMatch = once(() => quickTest(patterns()));
  const rulesFor = once(() => pathFinder(denies, { ...site, files: NO_FILES }));
  const isGuarded: PathTest = (path) =>
    mayMatch()(path) &&
    !isOfSystem(path) &&
    rulesFor()({ kind: 'read', path, reach: 'itself' }).length > 0;

  const walked = recentPaths(JSON.stringify([site.root, site.home, subjects]), () => [
    ...filesBelow([site.root], isGuarded),
    ...namedFiles(patterns(), site, isGuarded),
  ]);

  const folders = [site.cwd, ...foldersPointedAt(pointers, site)];
  const isWalked: PathTest = (folder) => segmentsBelow(site.root, folder) !== undefined;
  const elsewhere = folders.filter((folder) => !isWalked(folder));
  return [
    ...new Set([
      ...filesBelow(folders.filter(isWalked), isGuarded, { ...NEARBY, since: walked.at }),
      ...filesBelow(elsewhere, isGuarded, { depth: 0 }),
      ...walked.paths,
    ]),
  ];
}

/** The matcher is too slow for every file of a project. A match holds the pattern's last plain run. */
function quickTest(patterns: PathPattern[]): PathTest {
  const endings = patterns.map(({ segments }) => {
    const runs = `/${segments.join('/')}/`.split(/[*?]+/);
    return runs.findLast((run) => /[^/]/.test(run))?.replace(/\W/g, '\\$&') ?? '';
  });
  const expression = new RegExp([...new Set(endings)].join('|'), 'i');
  return (path) => expression.test(`${path}/`);
}

/** What lies in the places that patterns name. One for the whole disk is sought in the home folder. */
function namedFiles(patterns: PathPattern[], site: Site, isGuarded: PathTest): string[] {
  const { root, home, files } = site;
  const starts = new Map<string, number>();
  for (const { base, segments } of patterns) {
    const wild = segments.findIndex((segment) => /[*?]/.test(segment));
    const lead = wild < 0 ? segments : segments.slice(0, wild);
    const start = resolvePath({ project: root, home, disk: '/' }[base], lead.join('/'));
    const isOpenEnded = wild < 0 || segments.includes('**');
    const depth = isOpenEnded ? IN_HOME.depth : segments.length - lead.length - 1;
    const place = start === '/' ? home : start;
    starts.set(place, Math.max(depth, starts.get(place) ?? 0));
  }
  starts.delete(root);

  return [...starts].flatMap(([start, depth]) => {
    if (isOfSystem(start)) return [];
    if (files.kind(start) === 'file') return isGuarded(start) ? [start] : [];
    return filesBelow([start], isGuarded, { ...IN_HOME, depth });
  });
}

/** The folders of the paths among some words. One may lead on from an earlier one, as after `cd`. */
function foldersPointedAt(words: string[], { cwd, home, files }: Site): string[] {
  const found = new Set<string>();
  let lastFolder = cwd;
  for (const word of [...new Set(words)].slice(0, MAX_POINTERS)) {
    for (const from of new Set([cwd, lastFolder])) {
      const path = resolvePath(from, expandHome(word, home));
      const kind = isOfSystem(path) ? undefined : files.kind(path);
      if (kind) found.add(kind === 'folder' ? path : parentOf(path));
      if (kind === 'folder') lastFolder = path;
    }
  }
  return [...found];
}
