import { expandBraces } from '../shell/braces.js';
import { protect } from '../shell/globs.js';
import type { ProgramContext } from './step.js';

/**
 * The files that a search names by a filter such as `--include=.env*`, directly below each root.
 * The pattern stands for those further down, since `*.pem` is itself a name that `*.pem` matches.
 */
export function filesMatching(
  roots: string[],
  filters: string[],
  context: Pick<ProgramContext, 'glob' | 'kind' | 'spend'>,
): string[] {
  const patterns = filters
    .filter((filter) => !filter.startsWith('!'))
    .flatMap((filter) => expandBraces(filter, (work) => context.spend(work)))
    .map((pattern) => pattern.replace(/^(?:\*\*?\/)+/, ''))
    .filter((pattern) => /[^*.]/.test(pattern));
  context.spend(roots.length * patterns.length);

  return roots.flatMap((root) => {
    if (patterns.length === 0 || context.kind(root) === 'file') return [];
    return patterns.flatMap((pattern) => [
      `${root}/${pattern.replace(/\*+$/, '')}`,
      ...context.glob(`${protect(root)}/${pattern}`),
      // Unlike the shell's, a filter's `*` takes a leading dot too.
      ...(pattern.startsWith('*.') ? [`${root}/${pattern.slice(1).replace(/\*+$/, '')}`] : []),
    ]);
  });
}
