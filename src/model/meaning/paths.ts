import { once, remembered } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import {
  asWindowsSeesIt,
  baseName,
  parentOf,
  resolvePath,
  segmentsBelow,
} from '../../lib/portable-path.js';
import { parsePathPattern, type PathPattern } from '../path-pattern.js';
import { UNKNOWN } from '../programs/arguments.js';
import type { Meaning, OfKind } from '../rule.js';
import type { PathKind, Subject } from '../subject.js';
import type { FileAction, Site } from './actions.js';
import { isOutside } from './places.js';

/** Where one name of a path lies, seen from the base of a pattern. */
interface Landing {
  /** The way down to it, from the base as written and with links followed. */
  below: string[][];
  /** It is a folder that holds the base. */
  above: boolean;
}

type Landings = Record<PathPattern['base'], Landing>;

const LITERAL_RUN = /\w[^*?/]*/;

/** Gives the rules that match an access. */
export function pathFinder<R extends OfKind<Meaning, PathKind>>(
  rules: R[],
  site: Site,
): (action: FileAction) => R[] {
  const matcherFor = pathMatcher(site);
  return (action) => {
    const matches = matcherFor(action);
    return rules.filter(({ subject }) => matches(subject));
  };
}

/** Prepares a site once, and then each access once, to be matched against any number of subjects. */
function pathMatcher(site: Site): (action: FileAction) => (subject: Subject<PathKind>) => boolean {
  const { files } = site;
  const parsed = remembered(parsePathPattern);
  const roots = [...new Set([site.root, files.realPath(site.root)])];
  const homes = [...new Set([site.home, files.realPath(site.home)])];

  return (action) => {
    const real = action.keepsLink
      ? resolvePath(files.realPath(parentOf(action.path)), baseName(action.path))
      : resolvePath('/', files.realPath(action.path));
    const fold = action.onWindows ? asWindowsSeesIt : (text: string) => text;
    const paths = [...new Set([resolvePath('/', action.path), real])].map(fold);
    const names = once(() =>
      paths.map((path): Landings => ({
        project: landing(roots.map(fold), path),
        home: landing(homes.map(fold), path),
        disk: landing(['/'], path),
      })),
    );
    const reach =
      action.reach === 'itself' || files.kind(real) === 'file' ? 'itself' : action.reach;
    const text = paths.join('/');

    // A quick look at a pattern's text saves parsing most of them.
    const mayMatch = (pattern: string): boolean =>
      reach === 'tree' || text.includes(LITERAL_RUN.exec(pattern)?.[0] ?? '');
    // An unknown name stands for a folder's contents: only a pattern for all of them matches it.
    const covers = (name: Landings, { base, segments }: PathPattern): boolean =>
      name[base].below.some((path) =>
        matchesSegments(segments, reach === 'itself' ? path : [...path, UNKNOWN]),
      );
    const liesBelow = (name: Landings, { base, segments }: PathPattern): boolean =>
      reach === 'tree' &&
      (name[base].above || name[base].below.some((path) => leadsTo(path, segments)));

    return (subject) => {
      if (subject.kind === 'edit' && subject.deleting && !action.deletes) return false;
      const patterns = subject.patterns.map(fold).filter(mayMatch).map(parsed);
      if (patterns.length === 0) return false;
      // Each name is judged by itself, so a link with an excepted name does not open its target.
      const isMatched = names().some(
        (name) =>
          patterns.some((pattern) => covers(name, pattern) || liesBelow(name, pattern)) &&
          !subject.except?.some((pattern) => covers(name, parsed(fold(pattern)))),
      );
      return isMatched && (!subject.outside || isOutside(action, real, site));
    };
  };
}

function landing(bases: string[], path: string): Landing {
  return {
    below: bases.map((base) => segmentsBelow(base, path)).filter((way) => way !== undefined),
    above: bases.some((base) => segmentsBelow(path, base) !== undefined),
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
