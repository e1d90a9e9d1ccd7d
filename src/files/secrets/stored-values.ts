// What a file of settings stores under which name. It is no parser: the programs that read such a
// file disagree on quotes, comments and escapes, so it gives every value that one of them might see.

export interface StoredValue {
  name: string;
  value: string;
}

const PEM_BLOCK = /-----BEGIN ([A-Z\d ]{1,40})-----([^]*?)(?:-----END \1-----|$)/g;
const QUOTED = /"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|`[^`]*`/;

/** A name, then `=` or `:`. The name may be quoted, as in JSON, or end an address, as in `.npmrc`. */
const NAME = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]*(?::?=>?|:(?=[\s"']))[ \t]*/g;
const QUOTED_VALUE = new RegExp(QUOTED.source, 'y');
const REST_OF_LINE = /[^\r\n]{0,8192}/y;
const INDENTED_LINES = /[|>][+-]?\r?\n([ \t]+).*(?:\r?\n\1.*)*/y;

/** Lines with no `=`: `.netrc`, `.pgpass`, and a value that stands alone. */
const NETRC_PASSWORD = /(?:^|\s)password[ \t]+("[^"\n]+"|[^\s=:]\S*)/g;
const PGPASS_LINE = /^[^:\s]+:(?:\d+|\*):[^:\s]+:[^:\s]+:(\S.*?)\r?$/gm;
const LONE_VALUE = /^[ \t-]*["']?([^\s"'#]{8,8192}?)["']?,?[ \t]*\r?$/gm;
const ASSIGNMENT = /^[^=]+=[^=]|^[\w.-]{1,19}=$|:$/;

export const PRIVATE_KEY = 'private key';

/** `fileName` stands in for the name of a value that has none. */
export function storedValues(text: string, fileName: string): StoredValue[] {
  const keys = Array.from(text.matchAll(PEM_BLOCK), privateKeyLines).flat();
  // Certificates and public keys are no secret, and their lines would pass for generated values.
  const rest = text.replace(PEM_BLOCK, '');
  const found = (pattern: RegExp, name: string): StoredValue[] =>
    Array.from(rest.matchAll(pattern), ([, value = '']) => ({ name, value: unquoted(value) }));

  return [
    ...keys,
    ...namedValues(rest),
    ...(/^\s*(?:machine|default)\b/m.test(rest) ? found(NETRC_PASSWORD, 'password') : []),
    ...found(PGPASS_LINE, 'password'),
    ...found(LONE_VALUE, fileName).filter(({ value }) => !ASSIGNMENT.test(value)),
  ];
}

/** Line by line, since a key is printed with line numbers, indented, or with `\n` for its line ends. */
function privateKeyLines([, label = '', body = '']: RegExpMatchArray): StoredValue[] {
  if (!label.includes('PRIVATE')) return [];
  const lines = body.replace(/\\+[rn]/g, '\n').match(/[A-Za-z\d+/]{8,}=*/g) ?? [];
  return lines.map((value) => ({ name: PRIVATE_KEY, value }));
}

function namedValues(text: string): StoredValue[] {
  const values: StoredValue[] = [];
  let label = '';

  for (const { 0: lead, 1: key = '', index } of text.matchAll(NAME)) {
    const readings = readingsAt(text, index + lead.length);
    // Lists of variables are often written as `{ name: TOKEN, value: … }`.
    const name = /^value$/i.test(key) && label ? label : key;
    label = /^(?:name|key)$/i.test(key) ? (readings[0] ?? '') : '';
    for (const value of new Set(readings)) values.push({ name, value });
  }
  return values;
}

function readingsAt(text: string, start: number): string[] {
  const at = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = start;
    return pattern.exec(text)?.[0];
  };

  const quoted = at(QUOTED_VALUE);
  if (quoted !== undefined) {
    const inner = quoted.slice(1, -1);
    return [inner, quoted.startsWith('"') ? withoutEscapes(inner) : inner.replaceAll("''", "'")];
  }
  const block = at(INDENTED_LINES);
  if (block !== undefined) return block.split('\n').slice(1).map(unquoted);

  // The name stands inside a longer value, as in a connection string or a query, or starts a line.
  const line = (at(REST_OF_LINE) ?? '').replace(/\s+[#;].*/, '').trim();
  const [beforeSeparator = ''] = /^[^;&,}"'#\s]*/.exec(line) ?? [];
  return [unquoted(line), beforeSeparator];
}

function unquoted(text: string): string {
  return text.trim().replace(/^["']|["']$/g, '');
}

function withoutEscapes(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([^]))/gi, (_escape, code?: string, letter?: string) => {
    if (code) return String.fromCharCode(parseInt(code, 16));
    return letter === 'n' ? '\n' : (letter ?? '');
  });
}
