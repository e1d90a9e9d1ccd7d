import { matchesWildcard } from '../../../lib/matching/wildcard.js';
import type { Support } from '../../../model/level.js';
import { wordSequences, type Subject } from '../../../model/subject.js';
import type { ServerTable } from '../../harness.js';
import type { CompileContext } from './dialect.js';

/** Remarks on a rule. One that does not apply to it is `false`. */
export type Caveats = (string | false)[];

/** A mechanism is full exactly when there is nothing to say against it. */
export function enforcedBy(mechanism: string, ...caveats: Caveats): Support {
  const caveat = caveats.filter(Boolean).join(' ');
  return { level: caveat === '' ? 'full' : 'partial', mechanism, caveat };
}

export function unenforced(reason: string): Support {
  return { level: 'unsupported', mechanism: 'none', caveat: reason };
}

/** Each command that a subject names, as it is typed. */
export function commandTexts({ words }: Subject<'command'>): string[] {
  return wordSequences(words).map((sequence) => sequence.join(' '));
}

/** For a harness that needs a server's exact name: the project's servers that a rule names. */
export function serversNamed(pattern: string, context: CompileContext): [string, ServerTable][] {
  if (pattern.includes('*')) {
    return [...context.servers].filter(([name]) => matchesWildcard(pattern, name));
  }
  const table = context.servers.get(pattern);
  return table ? [[pattern, table]] : [];
}

/** The same, for a harness in which a rule can also name a server of the user's own. */
export function serverNames(pattern: string, context: CompileContext): string[] {
  return pattern.includes('*') ? serversNamed(pattern, context).map(([name]) => name) : [pattern];
}

/** The caveat of a server pattern that had to be spelt out as names. */
export function declaredOnly(pattern: string): string | false {
  return pattern.includes('*') && 'It covers only the servers that this project declares.';
}

/** Whether a rule is about every host, and so about the fetch tool as a whole. */
export function isEveryHost({ hosts }: Subject<'fetch'>): boolean {
  return hosts.some((host) => /^\*+$/.test(host));
}

export const FETCH_TOOL_ONLY = 'It stops the fetch tool. `curl` and `wget` get past it.';
