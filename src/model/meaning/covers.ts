import { coversWildcard } from '../../lib/matching/wildcard.js';
import type { Meaning } from '../rule.js';
import { scopeKey, type Extent, type Scope } from './scopes.js';

type Indexed = Extent & Partial<Pick<Scope<Meaning>, 'rule' | 'hasWildcards'>>;

interface ScopeBranch<S> {
  /** The scopes whose steps end here. */
  scopes: S[];
  next: Map<string, ScopeBranch<S>>;
  /** The keys of `next` that may match a step other than themselves. */
  patterns: string[];
  /** It was reached by `**`, which may take further steps too. */
  repeats: boolean;
}

/**
 * Patterns have to be tried one by one, so thousands of changed ones would take quadratic time.
 * After this many characters only equal steps match, and a widened rule is reported, not missed.
 */
const PATTERN_BUDGET = 50_000_000;

/** A function that finds, among `scopes`, those that match every call which a given scope matches. */
export function indexScopes<S extends Indexed>(scopes: S[]): (narrow: Extent) => S[] {
  const root = newBranch<S>(false);
  for (const scope of scopes) insert(root, scope);
  let budget = PATTERN_BUDGET;

  const advance = (branch: ScopeBranch<S>, step: string): ScopeBranch<S>[] => {
    const keys = [step];
    for (const pattern of branch.patterns) {
      budget -= pattern.length + step.length;
      if (budget < 0) break;
      if (step !== '**' && coversWildcard(pattern, step)) keys.push(pattern);
    }
    const reached = keys.flatMap((key) => branch.next.get(key) ?? []);
    return branch.repeats ? [branch, ...reached] : reached;
  };

  return (narrow) => {
    const covering = new Set<S>();
    let branches = [root];

    narrow.steps.forEach((step, at) => {
      const reached = branches.flatMap((branch) => advance(branch, step));
      const skipped = reached.flatMap((branch) => branch.next.get('**') ?? []);
      branches = [...new Set([...reached, ...skipped])];

      const rest = at === narrow.steps.length - 1 ? narrow.further : 'some';
      for (const wide of branches.flatMap((branch) => branch.scopes)) {
        if (wide.further === 'any' || wide.further === rest) covering.add(wide);
      }
    });
    return [...covering].filter((wide) => leavesOutNoMore(wide, narrow));
  };
}

function newBranch<S>(repeats: boolean): ScopeBranch<S> {
  return { scopes: [], next: new Map(), patterns: [], repeats };
}

function insert<S extends Indexed>(root: ScopeBranch<S>, scope: S): void {
  let branch = root;

  for (const step of scope.steps) {
    let next = branch.next.get(step);
    if (!next) {
      next = newBranch(step === '**');
      branch.next.set(step, next);
      if (scope.hasWildcards && step !== '**' && /[*?]/.test(step)) branch.patterns.push(step);
    }
    branch = next;
  }

  const same = (other: S): boolean =>
    other.further === scope.further &&
    other.rule?.effect === scope.rule?.effect &&
    leavesOutNoMore(other, scope);
  if (!branch.scopes.some(same)) branch.scopes.push(scope);
}

function leavesOutNoMore(wide: Extent, narrow: Extent): boolean {
  const { provisos = [], exceptions = [] } = wide;
  return (
    provisos.every((proviso) => narrow.provisos?.includes(proviso)) &&
    exceptions.every((exception) => isLeftOut(exception, narrow))
  );
}

/** Whether a scope matches no call that is within an exception. */
export function isLeftOut(exception: Extent, scope: Extent): boolean {
  const { exceptions: own = [] } = scope;
  if (own.some((other) => scopeKey(other) === scopeKey(exception))) return true;
  // That of a command is words alone.
  if (exception.steps.length === 0) return own.some((other) => leavesOutNoMore(other, exception));
  if (indexScopes(own.map(asPattern))(exception).length > 0) return true;

  // A scope that names one thing is taken to be clear of an exception that does not name it too.
  const isOneThing = !scope.steps.some((step) => step !== '**' && /[*?]/.test(step));
  const bare = { steps: scope.steps, further: scope.further };
  const reaches = (wide: Extent, narrow: Extent): boolean =>
    indexScopes([asPattern(wide)])(narrow).length > 0;
  return (
    isOneThing && scope.further !== 'some' && !reaches(exception, bare) && !reaches(bare, exception)
  );
}

function asPattern(extent: Extent): Indexed {
  return { ...extent, hasWildcards: true };
}
