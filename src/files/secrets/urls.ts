import { attempt } from '../../lib/attempt.js';
import { looksGenerated } from '../../lib/tokens/generated.js';
import { isPlaceholder, literalIn } from './literals.js';
import { type Hit, shifted } from './span.js';

const AFTER_SCHEME = /(?<=:\/\/)(?:(?!:\/\/)[^\s"'`\\])+/g;

/** A password may hold an unencoded `@` or `/`, but `host:8080/a@b` has none. */
const USER_AND_PASSWORD = /^([^/:?#[]*):(?![\d\uE000\uE001]*[/?])([^/]+|[^@]+)@([^/:?#@]*)/;
const USER_ALONE = /^([^/:?#@]+)(?::[^/@]*)?@([^/:?#@]*)/;

/** Services whose address is all that a caller needs. */
const CAPABILITY_HOST = new RegExp(
  '^(?:hooks\\.slack\\.com/|discord(?:app)?\\.com/api/webhooks/|api\\.telegram\\.org/bot|' +
    '(?:mcp|actions|hooks)\\.zapier\\.com/|mcp\\.pipedream\\.net/|mcp\\.composio\\.dev/|' +
    '[\\w-]+\\.webhook\\.office\\.com/|[\\w.]+\\.make\\.com/mcp/)',
);
const MCP_ENDPOINT = /^mcp\.|\/(?:mcp|sse)(?:[/?]|$)/;

/** Credentials before a URL's host and in its path. Those in a query are found as assignments. */
export function urlSecretsIn(text: string): Hit[] {
  if (!text.includes('://')) return [];
  return [...text.matchAll(AFTER_SCHEME)].flatMap(({ 0: address, index }) =>
    [...inUserInfo(address), ...inPath(address)].map((hit) => shifted(hit, index)),
  );
}

function inUserInfo(address: string): Hit[] {
  if (!address.includes('@')) return [];

  const [, user = '', password = '', host = ''] = USER_AND_PASSWORD.exec(address) ?? [];
  // `postgres:postgres@localhost` is a container's stock login, which guards nothing.
  const isStock = user === password && /^(?:localhost|127\.0\.0\.1|[a-z]+)$/.test(host);
  const span = isStock ? undefined : literalIn(password, 'password');
  if (span) return [{ ...shifted(span, user.length + 1), what: 'the password in a URL' }];

  const [, token = '', service = ''] = USER_ALONE.exec(address) ?? [];
  // Sentry's DSN has this form, and is public by design.
  if (service.includes('sentry') || token.length < 20 || !literalIn(token, 'possible')) return [];
  return [{ start: 0, end: token.length, what: 'the token in a URL' }];
}

function inPath(address: string): Hit[] {
  const isCapability = CAPABILITY_HOST.test(address);
  if (!isCapability && !MCP_ENDPOINT.test(address)) return [];

  const [path = ''] = address.split(/[?#]/, 1);
  return [...path.matchAll(/(?<=\/)[\w=:+%-]{20,}/g)]
    .filter(([segment]) => looksGenerated(segment) && !isPlaceholder(segment))
    .filter(([segment]) => isCapability || isMixedCaseKey(segment))
    .map(({ 0: segment, index }) => ({
      start: index,
      end: index + segment.length,
      what: 'the key in the path of a URL',
    }));
}

/** Hex and UUIDs are left alone: in a path they mostly name a tenant, a project or a commit. */
function isMixedCaseKey(segment: string): boolean {
  return segment.length >= 24 && (segment.match(/[a-z]\d*[A-Z]/g)?.length ?? 0) >= 4;
}

/** A part of an address as it is written, and as a program that has decoded it prints it. */
export function withDecoded(part: string): string[] {
  return [part, attempt(() => decodeURIComponent(part)) ?? part];
}
