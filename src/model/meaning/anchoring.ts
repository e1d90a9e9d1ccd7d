import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { parsePathPattern } from '../path-pattern.js';
import type { Rule } from '../rule.js';
import { byKind, type PathKind, type PerKind, type Subject } from '../subject.js';

const SEEN_FROM: PerKind<Subject, [folder: string]> = {
  command: (subject) => subject,
  read: pathsSeenFrom,
  edit: pathsSeenFrom,
  mcp: (subject) => subject,
  fetch: (subject) => subject,
  tool: (subject) => subject,
};

/** A rule with its paths seen from one of the project's folders. It may be left with none. */
export function anchoredIn(folder: string, rule: Rule): Rule {
  const subject = byKind(SEEN_FROM, rule.subject, folder);
  return subject === rule.subject ? rule : { ...rule, subject };
}

function pathsSeenFrom(subject: Subject<PathKind>, folder: string): Subject {
  const seen = (patterns: string[]): string[] => [
    ...new Set(patterns.flatMap((pattern) => remainders(pattern, folder))),
  ];
  const except = subject.except && seen(subject.except);
  return { ...subject, patterns: seen(subject.patterns), except };
}

/** What is left of a pattern to match, once it has matched the folder's own path. */
function remainders(pattern: string, folder: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  if (base !== 'project') return [pattern];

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
