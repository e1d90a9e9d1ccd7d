import { placeKey } from '../../files/documents/place.js';
import type { Place } from '../../files/documents/model.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopesOf } from '../../model/meaning/scopes.js';
import type { Subject } from '../../model/subject.js';
import { isSofter } from '../../harnesses/common/rules/precedence.js';
import type { NativeRule } from '../../harnesses/common/rules/reading.js';

export function subjectToAdopt({ sense }: NativeRule): Subject | undefined {
  const { subject, adoptable } = sense();
  return subject ?? adoptable;
}

/**
 * A rule's subject, with what the lines after it take back as `except`. Undefined unless a policy can
 * say all of that, the lines at `winners` included.
 */
export function withExceptions(
  rule: NativeRule,
  all: NativeRule[],
  winners: Place[],
): Subject | undefined {
  const subject = subjectToAdopt(rule);
  if (!subject) return undefined;
  const covering = indexScopes(scopesOf({ effect: 'deny', subject }));
  const isPart = (part: Subject | undefined): boolean =>
    part !== undefined &&
    scopesOf({ effect: 'deny', subject: part }).every((scope) => covering(scope).length > 0);

  const takers = all
    .slice(all.indexOf(rule) + 1)
    .filter(
      ({ effect, apart }) => apart === 'exception' || (!apart && isSofter(effect, rule.effect)),
    )
    .filter((later) => isPart(subjectToAdopt(later) ?? later.sense().near));
  const places = new Set(takers.map(({ at }) => placeKey(at)));
  const parts = takers.flatMap((later) => subjectToAdopt(later) ?? []);
  if (parts.length < takers.length || !winners.every((at) => places.has(placeKey(at))))
    return undefined;

  if (subject.kind === 'read' || subject.kind === 'edit') {
    return {
      ...subject,
      except: parts.flatMap((part) => ('patterns' in part ? part.patterns : [])),
    };
  }
  if (subject.kind !== 'command') return undefined;
  // An exception holds whatever else a command has, so it cannot stand for an exact one.
  const except = parts.map((part) =>
    part.kind === 'command' && !part.exact ? part.words.slice(subject.words.length).flat() : [],
  );
  return except.every((words) => words.length > 0) ? { ...subject, except } : undefined;
}
