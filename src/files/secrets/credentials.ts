import type { Credential } from './hider.js';
import { looksGenerated } from '../../lib/tokens/generated.js';
import { isPlaceholder, literalIn, pointsElsewhere } from './literals.js';
import { CREDENTIAL_HINT, suspicionOf, wordsOf, type Suspicion } from './names.js';
import { shapesIn } from './shapes.js';
import { PRIVATE_KEY, type StoredValue } from './stored-values.js';
import { urlSecretsIn } from './urls.js';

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
const REFERENCE = /^\$[A-Za-z_]\w*$|\$\{|\{\{/;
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
  return [...marked, ...inQuery.flat()].flatMap((part) => [part, percentDecoded(part)]);
}

function asWhole(name: string, value: string, least?: Suspicion): string[] {
  if (REFERENCE.test(value)) return [];
  const words = wordsOf(name);
  const named = suspicionOf(name);
  const isKey = named === 'possible' && words.at(-1) === 'key' && value.length >= 12;

  if (least ?? (named === 'password' || named === 'token' || isKey)) {
    const span = literalIn(value, value.length >= 8 || named !== 'token' ? 'password' : 'token');
    if (span) return withLogin(value.slice(span.start, span.end));
    // People's passwords can look like code: `(h0rse]`, `-staple-9`.
    const isOdd = value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value);
    return isOdd && !isPlaceholder(value) && !pointsElsewhere(value) ? [value] : [];
  }

  const isIdentifier = !CREDENTIAL_HINT.test(name) && IDENTIFIER.test(words.at(-1) ?? '');
  if (isIdentifier || /^(?:ssh|ecdsa)-\S+ /.test(value)) return [];
  const span = literalIn(value, 'possible');
  const literal = span ? value.slice(span.start, span.end) : '';
  // With spaces or separators it is a sentence or a list, whose parts have names of their own.
  return literal && !/[\s;,]/.test(literal) ? withLogin(literal) : [];
}

/** `.npmrc` and Docker keep `user:password` in base64, and the password counts by itself. */
function withLogin(value: string): string[] {
  const decoded = /^[A-Za-z\d+/]{12,}=*$/.test(value) ? Buffer.from(value, 'base64') : '';
  const [, password] = /^[\w.@-]+:([!-~]+)$/.exec(decoded.toString()) ?? [];
  return password && (looksGenerated(password) || !isPlaceholder(password))
    ? [value, password]
    : [value];
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
