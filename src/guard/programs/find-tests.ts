import { isAmong } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import { matcherFor } from '../shell/globs.js';
import type { ProgramContext } from './step.js';

/** A larger tree is judged by the entries that are nearest to its root. */
const MAX_ENTRIES = 600;

const ALWAYS = '-print -print0 -ls -true -depth -d -xdev -mount -follow -daystart -noleaf';
const ALWAYS_WITH_VALUE = '-maxdepth -mindepth -regextype -printf -fprint -fprint0 -fls';

/** `undefined`: it depends on something that the guard does not look at, such as a file's age. */
type Truth = boolean | undefined;

interface Visit {
  path: string;
  isRemoved: boolean;
  isPruned: boolean;
}

/** `isSure` is false behind a test whose outcome is not known. */
type Test = (visit: Visit, isSure: boolean) => Truth;

/**
 * The entries that `find` is sure to remove, by `-delete` or by a command that `removes`. Only for
 * this is a tree walked: what a removal takes cannot be told from its root.
 */
export function entriesRemoved(
  roots: string[],
  words: string[],
  removes: (command: string[]) => boolean,
  context: ProgramContext,
): string[] {
  const test = expressionOf(words, removes, context);
  const bound = (name: string, otherwise: number): number =>
    words.includes(name) ? Number(words[words.indexOf(name) + 1]) : otherwise;
  const [least, most] = [bound('-mindepth', 0), bound('-maxdepth', Infinity)];

  const removed: string[] = [];
  const entries = roots.map((path) => ({ path, depth: 0 }));
  for (const { path, depth } of entries) {
    context.spend(1 + words.length / 8);
    const visit = { path, isRemoved: false, isPruned: false };
    if (depth >= least) test(visit, true);
    if (visit.isRemoved) removed.push(path);
    const isBulk = depth > 0 && isAmong(baseName(path), 'node_modules .git');
    if (visit.isPruned || isBulk || depth >= most || entries.length >= MAX_ENTRIES) continue;

    const names = context.kind(path) === 'folder' ? context.list(path) : [];
    if (depth > 0 && names.length > 0 && context.isLink(path)) continue;
    for (const name of names.slice(0, MAX_ENTRIES)) {
      entries.push({ path: `${path.replace(/\/$/, '')}/${name}`, depth: depth + 1 });
    }
  }
  return removed;
}

function expressionOf(
  words: string[],
  removes: (command: string[]) => boolean,
  context: ProgramContext,
): Test {
  let at = 0;
  const isNext = (names: string): boolean => isAmong(words[at] ?? '', names) && ++at > 0;

  const either = (): Test => {
    const tests = [both()];
    while (isNext('-o -or')) tests.push(both());
    return chain(tests, true);
  };
  const both = (): Test => {
    const tests: Test[] = [];
    while (at < words.length && !isAmong(words[at] ?? '', '-o -or )')) {
      if (!isNext('-a -and')) tests.push(single());
    }
    return chain(tests, false);
  };
  const single = (): Test => {
    if (isNext('! -not')) return negated(single());
    if (!isNext('(')) return primary(words[at++] ?? '');
    const inner = either();
    at++;
    return inner;
  };
  const primary = (name: string): Test => {
    if (isAmong(name, '-exec -execdir -ok -okdir')) {
      const start = at;
      while (at < words.length && !isAmong(words[at] ?? '', '; +')) at++;
      return removes(words.slice(start, at++)) ? removal : () => undefined;
    }
    const takesValue = !/^[-(!)]/.test(words[at] ?? '-') || /^-\d/.test(words[at] ?? '');
    return primaryTest(name, takesValue ? (words[at++] ?? '') : '', context);
  };
  return either();
}

/** Runs the tests in turn, until one gives `decisive`. */
function chain(tests: Test[], decisive: boolean): Test {
  return (visit, isSure) => {
    let outcome: Truth = !decisive;
    for (const test of tests) {
      const truth = test(visit, isSure && outcome !== undefined);
      if (truth === decisive) return decisive;
      if (truth === undefined) outcome = undefined;
    }
    return outcome;
  };
}

function negated(test: Test): Test {
  return (visit, isSure) => {
    const truth = test(visit, isSure);
    return truth === undefined ? undefined : !truth;
  };
}

const removal: Test = (visit, isSure) => {
  visit.isRemoved ||= isSure;
  return true;
};

function primaryTest(name: string, value: string, context: ProgramContext): Test {
  if (name === '-delete') return removal;
  if (name === '-prune') return (visit) => (visit.isPruned = true);
  if (isAmong(name, ALWAYS) || isAmong(name, ALWAYS_WITH_VALUE)) return () => true;
  if (name === '-type') {
    const typeOf = (path: string): string =>
      context.isLink(path) ? 'l' : context.kind(path) === 'file' ? 'f' : 'd';
    return ({ path }) => value.includes(typeOf(path));
  }
  if (!isAmong(name, '-name -iname -path -ipath -wholename')) return () => undefined;

  const fold = (text: string): string => (name.startsWith('-i') ? text.toLowerCase() : text);
  const matcher = matcherFor(fold(value), true);
  const isOnName = name === '-name' || name === '-iname';
  return ({ path }) => matcher.test(fold(isOnName ? baseName(path) : path));
}
