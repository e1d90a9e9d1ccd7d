import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { parsePathPattern } from '../path-pattern.js';
import { modifierAnswers, type Modifier, type Rule } from '../rule.js';
import { byKind, type PathKind, type PerKind, type Subject } from '../subject.js';

const SEEN_FROM: PerKind<Subject, [folder: string]> = {
  command: (subject) => subject,
  read: pathsSeenFrom,
  edit: pathsSeenFrom,
  mcp: (subject) => subject,
};

/** How each modifier changes when its rule is seen from a folder. */
const ANCHOR: Record<Modifier, (rule: Rule, folder: string) => Rule> = {};

/** A rule with its paths seen from one of the project's folders. It may be left with none. */
export function anchoredIn(folder: string, rule: Rule): Rule {
  const subject = byKind(SEEN_FROM, rule.subject, folder);
  const anchored = subject === rule.subject ? rule : { ...rule, subject };
  return modifierAnswers(ANCHOR, rule).reduce((last, anchor) => anchor(last, folder), anchored);
}

function pathsSeenFrom(subject: Subject<PathKind>, folder: string): Subject {
  const patterns = subject.patterns.flatMap((pattern) => remainders(pattern, folder));
  return { ...subject, patterns: [...new Set(patterns)] };
}

/** What is left of a pattern to match, once it has matched the folder's own path. */
function remainders(pattern: string, folder: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  if (base === 'home') return [pattern];

  // The positions in the pattern that matching may have reached. `**` can stand for nothing.
  let reached = [0];
  for (const name of folder.split('/')) {
    const tried = reached.flatMap((at) => (segments[at] === '**' ? [at, at + 1] : [at]));
    const next = tried.flatMap((at) => {
      const segment = segments[at];
      if (segment === undefined || segment === '**') return [at];
      return matchesWildcard(segment, name) ? [at + 1] : [];
    });
    reached = [...new Set(next)];
  }

  if (reached.includes(segments.length)) return ['**'];
  return reached.map((at) => `/${segments.slice(at).join('/')}`);
}
