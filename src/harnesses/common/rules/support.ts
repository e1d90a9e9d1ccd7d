import { matchesWildcard } from '../../../lib/matching/wildcard.js';
import type { CompileContext, CompiledRule, RuleDialect, ServerTable } from '../../harness.js';
import type { Support } from '../../../model/level.js';

export function partial(mechanism: string, ...caveats: (string | false)[]): Support {
  return { level: 'partial', mechanism, caveat: caveats.filter(Boolean).join(' ') };
}

export function full(mechanism: string): Support {
  return { level: 'full', mechanism, caveat: '' };
}

export function unsupported(reason: string): CompiledRule {
  return { support: { level: 'unsupported', mechanism: 'none', caveat: reason }, entries: [] };
}

/** For a harness whose project files can hold no rule at all. */
export function noRules(reason: string): RuleDialect {
  return { compiler: () => () => unsupported(reason), provisions: () => [], written: () => [] };
}

/** For a harness that needs a server's exact name: the project's servers that a rule names. */
export function serversNamed(pattern: string, context: CompileContext): [string, ServerTable][] {
  if (pattern.includes('*')) {
    return [...context.servers].filter(([name]) => matchesWildcard(pattern, name));
  }
  const table = context.servers.get(pattern);
  return table ? [[pattern, table]] : [];
}

/** The caveat of a server pattern that had to be spelt out as names. */
export function declaredOnly(pattern: string): string | false {
  return pattern.includes('*') && 'It covers only the servers that this project declares.';
}
