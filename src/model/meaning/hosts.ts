import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { isKnown } from '../programs/arguments.js';
import type { Subject } from '../subject.js';

/** The scheme may be missing, as curl allows. The last `@` ends the user's name. */
const ADDRESS = /^(?:[a-z][a-z\d+.-]*:\/+|\/\/)?(?:[^/\\?#]*@)?(\[[^\]/]*\]|[^/\\?#:]*)/;

/** The host that an address leads to. Undefined for a local file. */
export function hostOf(address: string): string | undefined {
  const text = address.trim().toLowerCase();
  if (text.startsWith('file:')) return undefined;
  const [, host = ''] = ADDRESS.exec(text) ?? [];
  return host.replace(/^\[|[\].]$/g, '') || undefined;
}

export function matchesHost({ hosts, except }: Subject<'fetch'>, host: string): boolean {
  const matches = (pattern: string): boolean => matchesWildcard(pattern, host);
  // A host that cannot be told may well be one of the exceptions.
  return hosts.some(matches) && (!except || (isKnown(host) && !except.some(matches)));
}
