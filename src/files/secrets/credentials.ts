import type { Credential } from './hider.js';
import { looksGenerated } from '../../lib/tokens/generated.js';
import { isPlaceholder, literalIn, pointsElsewhere } from './literals.js';
import { CREDENTIAL_HINT, suspicionOf, wordsOf, type Suspicion } from './names.js';
import { shapesIn } from './shapes.js';
import { PRIVATE_KEY, type StoredValue } from './stored-values.js';
import { urlSecretsIn, withDecoded } from './urls.js';

// These values come from a file or a variable that somebody has called secret, so less is asked of
// them than of a value in an agent's config. But hiding a common word would ruin every output.

const SHORTEST = 6;

/** No issuer's token is shorter, and the search for them takes long to prepare. */
const SHORTEST_SHAPE = 16;

/** The stock passwords of development set-ups, which also stand in paths, commands and logs. */
const STOCK_WORD =
  /^(?:postgres(?:ql)?|mariadb|mongodb|rabbitmq|minioadmin|elastic|grafana|keycloak|docker|develop(?:ment)?|production|staging|testing|localhost|administrator|123456\d{0,4})$/i;

/** A last word that makes a generated value the name of something: `COMMIT_SHA`, `TENANT_ID`. */
const IDENTIFIER =
  /^(?:ids?|[ug]uid|sha|commit|revision|version|hash|digest|checksum|integrity|tag|image|name|host|hostname|domain|bucket|region|model|arn|fingerprint|user|username|email|tenant|path|dir)$/;

/** A value that only leads to another: `$NAME`, `${NAME}`, `{{ name }}`. */
const REFERENCE = /^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+)$|^\$\{[^}]*$|\$\{[^{}]*\}|\{\{/;
const FALLBACK = /\$\{\w+:?[-=]([^{}]+)\}/g;

/** Words that say which of several it is: `PASSWORD_PROD`, `SECRET_KEY_BASE`. */
const VARIANT =
  /^(?:prod(?:uction)?|stag(?:e|ing)|dev(?:elopment)?|test|live|local|qa|old|new|previous|base|value|admin|root)$/;
const OTHER_PASSWORD = /(?<!by|com|sur)pass$|^(?:(?:db|root|admin)?pwd?|salt|pepper|mnemonic)$/;
/** These name a mode or a count as often as a credential. */
const LOGIN = /^(?:auth|cred(?:ential)?s?|(?:password|token|secret|key)s)$/;
const LOOKUP_KEY = /^(?:storage|s|primary|foreign|redis|routing|config|state|index)$/;
const SLUG = /^[a-z]+(?:[-_/.:](?:[a-z]+|v\d+))*$/;
const PATH = /^(?:[~.]*\/.*\/|[~.]+\/|[A-Za-z]:\\|\$\(|`|arn:|projects\/)|\.[a-z]{3,4}$/;

/** Go's MySQL driver takes an address with no scheme. */
const GO_ADDRESS = /^[\w.-]+:(.+)@(?:tcp|unix)\(/;
/** Long enough for a key. An id or a commit is left in sight. */
const KEY_IN_PATH = /(?<=\/)(?![\da-f]{8}-|[\da-f]{40}\b)[\w-]{20,}(?=[/?#]|$)/g;
const ADDRESS = /^[a-z][a-z\d+.:-]{1,30}:\/\//i;
const QUERY_VALUE = /[?&;]([\w.-]+)=([^&;#\s]+)/g;

/** The credentials among stored values. `least` is the suspicion that even a harmless name gets. */
export function credentialsAmong(stored: StoredValue[], least?: Suspicion): Credential[] {
  const found = stored.flatMap(({ name, value }) =>
    secretParts(name, value.trim(), least).map((part) => ({ name, value: part })),
  );
  // A password that repeats the user's or the database's name would hide that name everywhere.
  const names = new Set(
    stored.filter(({ name }) => /(?:user|name|db|database)$/i.test(name)).map(({ value }) => value),
  );
  const isWorthHiding = ({ value }: Credential): boolean =>
    value.length >= SHORTEST &&
    !STOCK_WORD.test(value) &&
    !(names.has(value) && /^[a-z_-]+$/i.test(value));
  return found.filter(isWorthHiding);
}

function secretParts(name: string, value: string, least: Suspicion | undefined): string[] {
  if (value.length < SHORTEST) return [];
  if (name === PRIVATE_KEY) return [value];
  const [, inAddress] = GO_ADDRESS.exec(value) ?? [];
  if (inAddress) return asWhole('password', inAddress);
  const isAddress = ADDRESS.test(value);
  const whole = isAddress ? [] : asWhole(name, value, least);
  if (whole.length > 0 && !value.includes('://')) return whole;

  const marked = [...(value.length < SHORTEST_SHAPE ? [] : shapesIn(value)), ...urlSecretsIn(value)]
    .map(({ start, end }) => value.slice(start, end))
    .filter((part) => !REFERENCE.test(part));
  if (!isAddress) return [...marked, ...whole];

  // The rest of an address stays in sight, since the agent needs to see what it could not reach.
  const inQuery = Array.from(value.matchAll(QUERY_VALUE), ([, key = '', text = '']) =>
    suspicionOf(key) ? asWhole(key, text) : [],
  );
  const inPath = value.replace(/^.*?:\/\/[^/]*/, '').match(KEY_IN_PATH) ?? [];
  return [...marked, ...inQuery.flat(), ...inPath.filter(looksGenerated)].flatMap(withDecoded);
}

function asWhole(name: string, value: string, least?: Suspicion): string[] {
  if (REFERENCE.test(value)) {
    const fallbacks = Array.from(value.matchAll(FALLBACK), ([, fallback = '']) => fallback);
    return [
      ...fallbacks.flatMap((fallback) => asWhole(name, fallback, least)),
      ...(suspicionOf(name) ? generatedParts(value) : []),
    ];
  }
  const named = suspicionFor(name, value);

  if (least ?? named) {
    const span = literalIn(value, value.length >= 8 || named !== 'token' ? 'password' : 'token');
    if (span) return withParts(name, value.slice(span.start, span.end));
    // People's passwords can look like code, a path or a request: `(h0rse]`, `/x9!`, `Change!Me24`.
    const isOther =
      named === 'password' ? PATH.test(value) : isPlaceholder(value) || pointsElsewhere(value);
    return looksChosen(value) && !isOther ? [value] : [];
  }

  const isIdentifier = !CREDENTIAL_HINT.test(name) && IDENTIFIER.test(wordsOf(name).at(-1) ?? '');
  if (isIdentifier || /^(?:ssh|ecdsa)-\S+ /.test(value)) return [];
  const span = literalIn(value, 'possible');
  const literal = span ? value.slice(span.start, span.end) : '';
  // With spaces or separators it is a sentence or a list, whose parts have names of their own.
  return literal && !/[\s;,]/.test(literal) ? withParts(name, literal) : [];
}

/** What the name says, where it says enough that the value need not look generated. */
function suspicionFor(name: string, value: string): Suspicion | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && VARIANT.test(words.at(-1) ?? '')) words.pop();
  const [last = '', qualifier = ''] = words.toReversed();
  const named = suspicionOf(words.join('_'));
  if (named === 'password' || named === 'token') return named;
  if (OTHER_PASSWORD.test(last)) return 'password';
  if (!named) return undefined;

  if (LOGIN.test(last)) return looksChosen(value) && !/[\s[{]/.test(value) ? 'token' : undefined;
  if (last !== 'key' || (LOOKUP_KEY.test(qualifier) && SLUG.test(value))) return undefined;
  return value.length >= 12 || (qualifier && looksChosen(value)) ? 'token' : undefined;
}

function looksChosen(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value);
}

/** Of a list, or after a label such as `base64:`. */
function generatedParts(value: string): string[] {
  return value
    .split(/[\s,;:|{}"'[\]]+-?/)
    .filter((part) => part.length >= 16 && looksGenerated(part));
}

/** Kubernetes, `.npmrc` and Docker keep a password or `user:password` in base64. Programs print it plain. */
function withParts(name: string, value: string): string[] {
  const isBase64 = value.length % 4 === 0 && /^[A-Za-z\d+/]{8,}=*$/.test(value);
  const decoded = isBase64 ? Buffer.from(value, 'base64').toString().trimEnd() : '';
  const login = /auth|cred/i.test(name) && !isBase64 ? value : decoded;
  const [, password = decoded] = /^[\w.@-]+:([!-~]+)$/.exec(login) ?? [];
  const counts = /^[ -~]+$/.test(password) && !isPlaceholder(password);
  return [value, ...generatedParts(value), ...(counts ? [password] : [])];
}
