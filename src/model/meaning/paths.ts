import { remembered } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { baseName, parentOf, resolvePath, segmentsBelow } from '../../lib/portable-path.js';
import { parsePathPattern, type PathPattern } from '../path-pattern.js';
import { UNKNOWN } from '../programs/arguments.js';
import type { Meaning, OfKind } from '../rule.js';
import type { PathKind } from '../subject.js';
import type { FileAction, Site } from './actions.js';

/** Where an access lands, seen from the base of a pattern. */
interface Landing {
  /** Each name that it has below the base: as written, and with links followed. */
  below: string[][];
  /** It is a folder that holds the base. */
  above: boolean;
}

interface PathMatcher {
  /** A quick look at a pattern's text, which saves parsing most of them. */
  mayMatch: (pattern: string) => boolean;
  matches: (pattern: PathPattern) => boolean;
}

const LITERAL_RUN = /\w[^*?/]*/;

/** Gives the rules that match an access. */
export function pathFinder<R extends OfKind<Meaning, PathKind>>(
  rules: R[],
  site: Site,
): (action: FileAction) => R[] {
  const matcherFor = pathMatcher(site);
  const parsed = remembered(parsePathPattern);

  return (action) => {
    const { mayMatch, matches } = matcherFor(action);
    return rules.filter(({ subject }) =>
      subject.patterns.some((text) => mayMatch(text) && matches(parsed(text))),
    );
  };
}

/** Prepares a site once, and then each access once, to be matched against any number of patterns. */
function pathMatcher(site: Site): (action: FileAction) => PathMatcher {
  const { files } = site;
  const roots = [...new Set([site.root, files.realPath(site.root)])];
  const homes = [...new Set([site.home, files.realPath(site.home)])];

  return (action) => {
    const real = action.keepsLink
      ? resolvePath(files.realPath(parentOf(action.path)), baseName(action.path))
      : files.realPath(action.path);
    const paths = [...new Set([resolvePath('/', action.path), resolvePath('/', real)])];
    const landings = { project: landing(roots, paths), home: landing(homes, paths) };
    const reach =
      action.reach === 'itself' || files.kind(real) === 'file' ? 'itself' : action.reach;

    const names = paths.join('/');

    const mayMatch = (pattern: string): boolean =>
      reach === 'tree' || names.includes(LITERAL_RUN.exec(pattern)?.[0] ?? '');
    const matches = ({ base, segments }: PathPattern): boolean => {
      const { below, above } = landings[base];
      if (reach === 'tree' && (above || below.some((path) => leadsTo(path, segments)))) return true;
      // An unknown name stands for a folder's contents: only a pattern for all of them matches it.
      return below.some((path) =>
        matchesSegments(segments, reach === 'itself' ? path : [...path, UNKNOWN]),
      );
    };
    return { mayMatch, matches };
  };
}

function landing(bases: string[], paths: string[]): Landing {
  const pairs = bases.flatMap((base) => paths.map((path) => ({ base, path })));
  return {
    below: pairs
      .map(({ base, path }) => segmentsBelow(base, path))
      .filter((path) => path !== undefined),
    above: pairs.some(({ base, path }) => segmentsBelow(path, base) !== undefined),
  };
}

/** Whether the pattern names something inside this folder, as `infra/prod/` does for `infra`. */
function leadsTo(folder: string[], pattern: string[]): boolean {
  return folder.every((name, at) => name === pattern[at]);
}

/** Whether the pattern matches the path, or one of the folders that hold it. */
function matchesSegments(pattern: string[], path: string[]): boolean {
  // Only the latest `**` is ever retried, as in `matchesWildcard`.
  let inPattern = 0;
  let inPath = 0;
  let retry: { inPattern: number; inPath: number } | undefined;

  for (let name = path[0]; name !== undefined; name = path[inPath]) {
    const segment = pattern[inPattern];
    if (segment === undefined || (segment === '**' && inPattern === pattern.length - 1))
      return true;
    if (segment === '**') {
      retry = { inPattern: ++inPattern, inPath };
    } else if (name === UNKNOWN ? segment === '*' : matchesWildcard(segment, name)) {
      inPattern++;
      inPath++;
    } else if (retry) {
      inPattern = retry.inPattern;
      inPath = ++retry.inPath;
    } else {
      return false;
    }
  }
  return inPattern === pattern.length;
}
