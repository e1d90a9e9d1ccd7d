import { EVERY, type Calls } from '../../harnesses/common/access/model.js';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { coversWildcard, coversWords } from '../../lib/matching/wildcard.js';

const PATH_KINDS = ['read', 'edit', 'folder'];
const OUTSIDE = /^(?:[~/]|\.\.)/;

/** Prepares to find, among many rules, those that are about all of some calls. */
export function callIndex<Rule extends Calls>(rules: Rule[]): (calls: Calls) => Rule[] {
  const index = prefixIndex(rules, (rule) => (rule.kind === 'any' ? '' : headOf(rule)));
  return (calls) => index.leading(textOf(calls)).filter((rule) => takesIn(rule, calls));
}

function textOf({ kind, pattern }: Calls): string {
  return `${kind} ${pattern}`;
}

function headOf({ kind, pattern }: Calls): string {
  return literalHead(textOf({ kind, pattern: pattern === '/' ? '' : pattern })).trimEnd();
}

/** Whether `wide` is about every call that `narrow` is. It may miss a cover, and never invents one. */
export function takesIn(wide: Calls, narrow: Calls): boolean {
  if (wide.kind === 'any') return true;
  if (wide.kind !== narrow.kind || (wide.via ?? narrow.via) !== narrow.via) return false;
  if (wide.pattern === EVERY || wide.pattern === narrow.pattern) return true;
  const covers = PATH_KINDS.includes(wide.kind) ? pathTakesIn : coversWords;
  return covers(wide.pattern, narrow.pattern);
}

function pathTakesIn(wide: string, narrow: string): boolean {
  if (wide === '/') return true;
  if (narrow === EVERY || OUTSIDE.test(wide) !== OUTSIDE.test(narrow)) return false;
  const names = narrow.split('/');
  // How many of the narrower path's names the wider one may have taken so far.
  let taken = [0];
  for (const name of wide.split('/')) {
    const [fewest] = taken;
    if (fewest === undefined) return false;
    taken =
      name === '**'
        ? Array.from({ length: names.length + 1 - fewest }, (_, more) => fewest + more)
        : taken.flatMap((count) => {
            const next = names[count];
            return next !== undefined && next !== '**' && coversWildcard(name, next)
              ? count + 1
              : [];
          });
  }
  return taken.length > 0;
}
