import { locate } from '../../lib/portable-path.js';
import { isKnown } from '../../model/programs/arguments.js';
import { spend, type ShellState } from './scope.js';

/** A pattern that spans more names than this is judged by the nearest ones. */
const MAX_NAMES = 10_000;

const TOKEN = /\\[^]|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,64}\]|[^]/g;

/** Protects text from brace, tilde and pattern expansion, as quotes do. */
export function protect(text: string): string {
  return text.replace(/[\\*?[\]{},~]/g, '\\$&');
}

export function unprotect(pattern: string): string {
  return pattern.replace(/\\([^])/g, '$1');
}

/** The paths that a pattern names or, as in the shell, the pattern itself when there are none. */
export function expandGlob(pattern: string, scope: ShellState): string[] {
  if (scope.remote || !isKnown(pattern) || !isPattern(pattern)) return [unprotect(pattern)];
  const { files } = scope.trace.site;
  let namesLeft = MAX_NAMES;

  const children = (folder: string, matcher: RegExp): string[] => {
    if (namesLeft <= 0) return [];
    const names = files.list(locate(scope.cwd, folder));
    namesLeft -= names.length;
    spend(scope, 1 + names.length / 8);
    return names.filter((name) => matcher.test(name)).map((name) => `${folder}${name}/`);
  };

  const descendants = (folder: string): string[] => {
    const found = [folder];
    for (const next of found) for (const child of children(next, /^[^.]/)) found.push(child);
    return found;
  };

  const segments = pattern.split('/');
  let paths = [''];
  for (const [at, segment] of segments.entries()) {
    if (segment === '**' && at < segments.length - 1) {
      paths = [...new Set(paths.flatMap(descendants))];
    } else if (isPattern(segment)) {
      const matcher = matcherFor(segment);
      paths = paths.flatMap((folder) => children(folder, matcher));
    } else {
      paths = paths.map((folder) => `${folder}${unprotect(segment)}/`);
    }
    spend(scope, paths.length / 8);
  }

  const existing = paths
    .map((path) => path.slice(0, -1))
    .filter((path) => isPattern(segments.at(-1) ?? '') || files.kind(locate(scope.cwd, path)));
  const names = existing.length > 0 ? existing : [unprotect(pattern)];
  const [, folder] = /^(.*\/|)\*\/?$/s.exec(pattern) ?? [];
  if (folder !== undefined && !isPattern(folder)) {
    scope.trace.wholeFolders.set(names[0] ?? '', { folder: unprotect(folder) || '.', names });
  }
  return names;
}

function isPattern(pattern: string): boolean {
  return /[*?[]/.test(pattern.replace(/\\[^]/g, ''));
}

/** Unlike the shell, `find` lets a `*` take a leading dot. */
export function matcherFor(segment: string, showsDotFiles = segment.startsWith('.')): RegExp {
  // The runs between stars. Each is taken at its first place and never retried.
  const runs = [''];
  for (const token of segment.match(TOKEN) ?? []) {
    runs.push(token === '*' ? '' : `${runs.pop() ?? ''}${sourceOf(token)}`);
  }
  const [first = '', ...rest] = runs;
  const last = rest.pop();
  const middle = rest.map((run, at) => `(?=(.*?${run}))\\${at + 1}`).join('');
  const hidesDotFiles = showsDotFiles ? '' : '(?!\\.)';
  return new RegExp(
    `^${hidesDotFiles}${first}${middle}${last === undefined ? '' : `.*${last}`}$`,
    's',
  );
}

function sourceOf(token: string): string {
  if (token === '?') return '.';
  if (token.length < 3) return literal(token.slice(-1));
  if (token.includes('[:')) return '.';

  const negated = /^\[[!^]/.test(token);
  const members = unprotect(token.slice(negated ? 2 : 1, -1)).replace(
    /([^])-([^])|[^]/g,
    (member: string, from?: string, to?: string) => {
      if (from === undefined || to === undefined) return literal(member);
      return from <= to ? `${literal(from)}-${literal(to)}` : '';
    },
  );
  return `[${negated ? '^' : ''}${members}]`;
}

function literal(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
