/**
 * How much a name says about its value.
 * - `password`: people choose these, so even a plain word is one.
 * - `token`: a credential, unless the value is a plain word such as `oauth`.
 * - `possible`: a credential only when the value looks generated.
 */
export type Suspicion = 'password' | 'token' | 'possible';

/** Every name that `suspicionOf` suspects matches this, which is far cheaper to test. */
export const CREDENTIAL_HINT = /key|token|secret|pass|pwd|auth|cred|bearer|cookie|pat|jwt|sig/i;

const PASSWORD = /(?:password|passwd|passphrase)$|^(?:pass|pwd)$/;
const TOKEN = /(?:token|secret|apikey|accesskey)$|^(?:authorization|bearer|pat|jwt)$/;
const POSSIBLE = /(?:token|secret|password|apikey)s$|^(?:keys?|auth|cred(?:ential)?s?|cookies?)$/;
const SIGNATURE = /^(?:sig|signature)$/;

const SECRET_KEY = /^(?:api|access|secret|private|license|licence|master|admin|subscription)$/;
const HARMLESS_KEY = /^(?:project|cache|sort|partition|idempotency|object|row|space|issue|host)$/;

/** A last word that makes the name one about a credential: `TOKEN_URL`, `--password-file`. */
const DESCRIPTOR = new RegExp(
  '^(?:ids?|names?|ur[li]|endpoint|host|domain|file|path|dir|mode|type|method|provider|user|' +
    'username|email|account|scopes?|audience|issuer|tenant|arn|ref|prefix|address|mint|' +
    'fingerprint|helper|command|cmd|stdin|limit|ttl|version)$',
);

/** A first word that makes the name a switch: `--no-password`, `USE_TOKEN`. */
const SWITCH =
  /^(?:no|use|with|without|ask|skip|show|print|requires?|enable|disable|allow|has|is)$/;

export function suspicionOf(name: string): Suspicion | undefined {
  if (!CREDENTIAL_HINT.test(name) || !/^[\w.-]+$/.test(name)) return undefined;

  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  const qualifier = words.at(-2) ?? '';
  if (DESCRIPTOR.test(last) || words.includes('public') || words.includes('publishable')) {
    return undefined;
  }
  if (last === 'key' && HARMLESS_KEY.test(qualifier)) return undefined;

  // `--secret` alone names a stored secret for docker, gcloud and kubectl.
  if (!SWITCH.test(words[0] ?? '') && name !== '--secret') {
    if (PASSWORD.test(last)) return 'password';
    if (TOKEN.test(last) || (last === 'key' && SECRET_KEY.test(qualifier))) return 'token';
  }

  const kinds = [PASSWORD, TOKEN, POSSIBLE, SIGNATURE];
  return words.some((word) => kinds.some((kind) => kind.test(word))) ? 'possible' : undefined;
}

/** The lower-case words of a name, split at punctuation, digits and camelCase. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word !== '');
}
