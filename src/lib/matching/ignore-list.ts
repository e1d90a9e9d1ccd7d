import { globLiterals, globMatcher } from './expressions.js';
import { shortlist } from './shortlist.js';

export interface IgnoreLine<Ruling> {
  /** In the syntax of .gitignore. */
  pattern: string;
  ruling: Ruling;
}

/** The line that covers a path, given from the list's own folder. */
export type IgnoreList<Ruling> = (path: string) => Ruling | undefined;

/** As in git: the last match decides, and nothing below a covered folder can be uncovered. */
export function ignoreList<Ruling>(
  lines: IgnoreLine<Ruling>[],
  options?: { ignoreCase: boolean },
): IgnoreList<Ruling> {
  const rules = lines.map(({ pattern, ruling }) => {
    const glob = ignoreGlob(pattern);
    return {
      ruling: pattern.startsWith('!') ? undefined : ruling,
      foldersOnly: pattern.endsWith('/'),
      literals: globLiterals(glob.toLowerCase()),
      matches: globMatcher(glob, options),
    };
  });
  const candidates = shortlist(rules, ({ literals }) => literals);

  return (path) => {
    // An expression is costly to compile, and most need never be.
    const folded = path.toLowerCase();
    const likely = candidates(path).filter(({ literals }) =>
      literals.every((piece) => folded.includes(piece)),
    );
    for (const { index } of `${path}/`.matchAll(/\//g)) {
      const decisive = likely.findLast(
        ({ foldersOnly, matches }) =>
          (index < path.length || !foldersOnly) && matches(path.slice(0, index)),
      );
      if (decisive?.ruling) return decisive.ruling;
    }
    return undefined;
  };
}

/** What a line names, as a glob from the list's own folder. */
export function ignoreGlob(pattern: string): string {
  const body = pattern.replace(/^!/, '').replace(/\/$/, '');
  return body.includes('/') ? body.replace(/^\//, '') : `**/${body}`;
}
