import type { Rule } from '../../model/rule.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';

/** A rule with its paths seen from one of the project's folders. It may be left with none. */
export function anchoredIn(folder: string, rule: Rule): Rule {
  const { subject } = rule;
  if (subject.kind === 'command' || subject.kind === 'mcp') return rule;

  const patterns = [...new Set(subject.patterns.flatMap((pattern) => remainders(pattern, folder)))];
  return { ...rule, subject: { ...subject, patterns } };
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
