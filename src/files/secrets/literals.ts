import { looksGenerated } from '../../lib/tokens/generated.js';
import { type Suspicion, wordsOf } from './names.js';
import { AROUND_FALLBACK, REFERENCE } from './references.js';
import type { Span } from './span.js';

export const SHORTEST_SECRET = 4;

const LEAD = new RegExp(
  `^[\\s${AROUND_FALLBACK}]*(?:(bearer|basic|token|bot|api-?key)\\s+${AROUND_FALLBACK}*)?`,
  'i',
);

/**
 * The part of a named value that is a literal credential, if any. References in `value` must
 * already be blanked.
 */
export function literalIn(value: string, suspicion: Suspicion): Span | undefined {
  const [lead = '', scheme] = LEAD.exec(value) ?? [];
  let end = value.trimEnd().length;
  while (value[end - 1] === AROUND_FALLBACK) end--;
  const literal = value.slice(lead.length, end);

  let level = suspicion;
  if (scheme !== undefined && suspicion === 'possible') level = 'token';
  if (literal.includes(REFERENCE)) level = 'possible';

  return isCredential(literal, level) ? { start: lead.length, end } : undefined;
}

function isCredential(text: string, suspicion: Suspicion): boolean {
  if (text.length < SHORTEST_SECRET || pointsElsewhere(text) || isPlaceholder(text)) return false;
  if (looksGenerated(text)) return true;
  if (suspicion === 'possible' || isCode(text) || SETTING.test(text)) return false;

  const isNumber = /^[\d.,_]+[a-z]{0,2}$/.test(text);
  if (suspicion === 'password') return !isNumber || text.length >= 6;
  if (isNumber) return text.length >= 16;
  return text.length >= 6 && !/\s/.test(text) && !/^[A-Za-z][a-z]{0,10}$/.test(text);
}

const SETTING = new RegExp(
  '^(?:true|false|none|null|undefined|auto|default|(?:en|dis)abled?|required|optional|prompt|' +
    'allow|deny|read|write|always|never|stdin|oauth2?|lm-?studio|x-oauth-basic|keychain)$',
  'i',
);

/** A path, an address, a variable's name, a command that fetches the value or the lock's digest. */
export function pointsElsewhere(text: string): boolean {
  if (/^#[\da-f]{12}$/.test(text)) return true;
  if (/^(?:\$\(|`|[a-z][a-z\d+.-]{1,20}:\/\/|arn:|projects\/)/.test(text)) return true;
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(text)) return !looksGenerated(text);
  if (/\.(?:json|pem|key|p8|p12|pfx|crt|txt|env|ya?ml|toml|[cm]?js|py|sh)$/.test(text)) return true;

  // One base64 value in 64 starts with a slash.
  const isBase64 =
    /^[A-Za-z\d+/]{32,}=*$/.test(text) && text.replace(/[^A-Z]/g, '').length * 5 >= text.length;
  return !isBase64 && /^(?:[~.\uE000]*[/\\]|[A-Za-z]:[/\\]|@[\w-]+\/)/.test(text);
}

/** An option, a pattern or an expression, standing where a value could. */
function isCode(text: string): boolean {
  return /^(?:-|[[(\\^]|\.[*+]|!\w+ |[\w.]+[([]|(?:process|os|env|secrets|vars)[.:])/.test(text);
}

const FILL_IN = new RegExp(
  '^(?:your\\w*|example|placeholder|change(?:me|it|this)?|replace(?:me)?|insert|enter|paste|' +
    'here|todo|tbd|fixme|dummy|sample|redacted|unused|needed|unset|x{3,})$',
);
const GENERIC = new RegExp(
  '^(?:(?:my|test|fake|some)?(?:api|access|auth|secret)?(?:key|token|secret|pass|password|pwd)|' +
    'my|the|a|no|not|set|test|fake|mock|dev|local|db|user|api|access|auth|bearer|client|' +
    'personal|value|string|empty|required|foo|bar|sk|ghp|github|pat)$',
);

/** Text that asks to be replaced: `YOUR_API_KEY`, `<token>`, `changeme`, `ghp_xxxx`. */
export function isPlaceholder(text: string): boolean {
  if (/x{8}|X{8}|\*{3}|\.{3}|…|EXAMPLE(?:KEY)?$|^[0-]+$/.test(text)) return true;
  if (looksGenerated(text)) return false;
  if (/<[^<>]+>|^<|^\[.*\]$|^__\w+__$/.test(text)) return true;

  const words = wordsOf(text);
  if (words.some((word) => FILL_IN.test(word))) return true;
  return /^[A-Za-z_ *-]+$/.test(text) && words.every((word) => GENERIC.test(word));
}
