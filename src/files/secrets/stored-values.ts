// What a file of settings stores under which name. It is no parser: the programs that read such a
// file disagree on quotes, comments and escapes, so it gives every value that one of them might see.
import { matchAt } from '../../lib/text/match-at.js';

export interface StoredValue {
  name: string;
  value: string;
}

const PEM_BLOCK = /-----BEGIN ([A-Z\d ]{1,40})-----([^]*?)(?:-----END \1-----|$)/g;

/** A name, then `=` or `:`. The name may be quoted, as in JSON, or end an address, as in `.npmrc`. */
const NAME = /(?<![\w.-])([\w.-]{1,100})(?:["']?[ \t]*(?::?=>?|:(?=[\s"']))|["']:)[ \t]*/g;

/** YAML's anchors and tags, and the line end before a value that has a line to itself. */
const BEFORE_VALUE =
  /(?<=:[ \t]{0,9})(?:[&!]\S{1,60} +){0,2}(?:\r?\n[ \t]+(?![\s#-]|.{0,200}:(?:\s|$)))?/y;
const QUOTED_VALUE =
  /"""[^"]{1,8192}"""|'{3}[^']{1,8192}'{3}|"(?:[^"\\]|\\[^]){0,8192}"|'(?:[^']|''){0,8192}'|`[^`]{0,8192}`/y;
const INDENTED_LINES = /[|>][+\d-]{0,2}[ \t]*(?:#.{0,200})?\r?\n([ \t]+).*(?:\r?\n\1.*){0,200}/y;
const LIST = /\[[^[\]{}]{1,8192}\]|(?:\r?\n[ \t]*- +[^\s:=]+(?: +#.*)?$){1,200}/my;
const LIST_ITEM = /#.*|"([^"\n]+)"|'([^'\n]+)'|([^\s,[\]]{2,})/g;
const REST_OF_LINE = /[^\r\n]{0,8192}/y;
const ONE_WORD = /[^;&,}"'#\s=]{0,8192}=*/y;

/** Only so many names of a line are taken to own the rest of it, which keeps a long line cheap. */
const LEADING_NAMES = 4;

/** An XML element, PHP's `define`, and `name:value` or `name value` with a digit in the value. */
const OTHER_PAIRS = [
  /<([\w.-]{1,100})>([^<\n]{1,8192})<\//g,
  /\(\s?["']([\w.-]{1,100})["'], ?["']([^"'\n]{1,8192})["']\s?\)/g,
  /^[ \t]*([\w.-]{1,100})(?::|[ \t]+)(?=\S*\d)([^\s=:/]\S{0,8192})\r?$/gm,
];

/** A table of credentials, in JSON or YAML, whose keys only say whose each one is. */
const TABLE =
  /(passwords|tokens|api_?keys)"?:(?:\s{0,9}\{[^{}]{1,8192}|\r?\n([ \t]+).*(?:\r?\n\2.*){0,200})/gi;

/** Lines with no `=`: `.netrc`, `.pgpass`, and a value that stands alone. */
const NETRC_PASSWORD = /(?:^|\s)password[ \t]+("[^"\n]+"|[^\s=:]\S*)/g;
const PGPASS_LINE = /^[^:\s]+:(?:\d+|\*):[^:\s]+:[^:\s]+:(\S.*?)\r?$/gm;
const LONE_VALUE = /^[ \t]*(?:- +)?["']?([^\s"'#]{8,8192}?)["']?,?[ \t]*(?: #.*)?\r?$/gm;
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
    ...Array.from(rest.matchAll(TABLE), ([table, name = '']) =>
      namedValues(table).map(({ value }) => ({ name, value })),
    ).flat(),
    ...(/^[ \t]*(?:machine|default)\b/m.test(rest) ? found(NETRC_PASSWORD, 'password') : []),
    ...found(PGPASS_LINE, 'password'),
    ...OTHER_PAIRS.flatMap((pattern) =>
      Array.from(rest.matchAll(pattern), ([, name = '', value = '']) => ({ name, value })),
    ),
    ...[...found(LONE_VALUE, fileName), ...onlyLine(rest.trim(), fileName)].filter(
      ({ value }) => !ASSIGNMENT.test(value),
    ),
  ];
}

/** A file such as `db_password.txt` is named for the one value that it holds. */
function onlyLine(text: string, fileName: string): StoredValue[] {
  const isValue = text.length <= 8192 && !/\n|: |^[#{[]/.test(text);
  return isValue ? [{ name: fileName.replace(/\.txt$/, ''), value: text }] : [];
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
  let line = { end: -1, names: 0, isComment: false };

  for (const { 0: lead, 1: key = '', index } of text.matchAll(NAME)) {
    if (index > line.end) {
      const end = text.indexOf('\n', index);
      const before = text.slice(text.lastIndexOf('\n', index) + 1, index);
      line = { end: end < 0 ? text.length : end, names: 0, isComment: /^\s*[#;]/.test(before) };
    }
    const readings = readingsAt(text, index + lead.length, line.names++ < LEADING_NAMES);
    // Lists of variables are often written as `{ name: TOKEN, value: … }`.
    const name = /^value$/i.test(key) && label ? label : key;
    label = /^(?:name|key)$/i.test(key) ? (readings[0] ?? '') : '';
    // As in `# token: read-only`.
    const mayBeProse = line.isComment && !lead.includes('=');
    for (const value of new Set(readings)) {
      if (!mayBeProse || /\d|[a-z][A-Z]/.test(value)) values.push({ name, value });
    }
    // JSON inside a string shows its names only without the escapes.
    if (readings[0]?.includes('\\":')) values.push(...namedValues(readings[1] ?? ''));
  }
  return values;
}

function readingsAt(text: string, afterName: number, ownsLine: boolean): string[] {
  const at = (pattern: RegExp, from = start): string | undefined =>
    matchAt(pattern, text, from)?.[0];
  const start: number = afterName + (at(BEFORE_VALUE, afterName)?.length ?? 0);

  const quoted = at(QUOTED_VALUE);
  if (quoted !== undefined) {
    const inner = /^(["'])\1\1./s.test(quoted) ? quoted.slice(3, -3) : quoted.slice(1, -1);
    return [inner, quoted.startsWith('"') ? withoutEscapes(inner) : inner.replaceAll("''", "'")];
  }
  const block = at(INDENTED_LINES);
  if (block !== undefined) return block.split('\n').slice(1).map(unquoted);

  const items = Array.from((at(LIST) ?? '').matchAll(LIST_ITEM), (item) => item.slice(1).join(''));
  if (!ownsLine) return [...items, at(ONE_WORD) ?? ''];

  // The name stands inside a longer value, as in a connection string or a query, or starts a line.
  const line = (at(REST_OF_LINE) ?? '').replace(/\s#.*/, '').trim();
  const beforeComment = unquoted(line.replace(/\s;.*/, ''));
  const [word = ''] = /^[^;&,}"'#\s]*/.exec(line) ?? [];
  // The first word of a passphrase is no secret by itself.
  const startsPhrase = /^[a-z]+ +[a-z]+(?: |$)/i.test(line);
  return [
    beforeComment,
    withoutEscapes(beforeComment),
    unquoted(line),
    ...(startsPhrase ? [] : [word]),
    ...items,
  ];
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
