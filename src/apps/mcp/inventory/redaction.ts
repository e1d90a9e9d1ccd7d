import type { Connection, Template } from '../../../model/policy.js';
import { referencesIn, renderTemplate } from '../../../model/template.js';
import { looksGenerated } from '../../../lib/tokens/generated.js';
import { suspicionOf } from '../../../files/secrets/names.js';
import { scanString } from '../../../files/secrets/scan.js';
import { REDACTED } from '../child/redactor.js';
import type { McpServerEntry } from './model.js';

// An inventory gets pasted into tickets and dashboards. So where a check needs evidence that a
// value is a secret, this needs only a reason to wonder.

const SHORTEST_REPEATED_VALUE = 8;

/** Options whose value is a variable, a header or a login, whatever its name. */
const CARRIER = /^(?:-[eHu]|--env|--headers?|--user)$/;
const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$/;
const ADDRESS = /^([a-z][a-z\d+.:-]{0,30}:\/\/)(.*)$/is;

type Shown = Pick<McpServerEntry, 'transport' | 'command' | 'args' | 'url' | 'env' | 'headers'>;

export function shownConnection(connection: Connection | undefined): Shown {
  if (!connection) return { transport: null, env: [], headers: [] };
  const { transport, command, args = [], url, env, headers } = connection;
  const values = [...env.values(), ...headers.values()]
    .filter((value) => referencesIn(value).length === 0)
    .map(textOf)
    .filter((value) => value.length >= SHORTEST_REPEATED_VALUE);
  const withoutValues = (word: string): string =>
    values.some((value) => word.includes(value)) ? REDACTED : word;

  return {
    transport,
    ...(command && {
      command: baseName(textOf(command)),
      args: shownWords(args.map(textOf).map(withoutValues)),
    }),
    ...(url && { url: shownAddress(textOf(url)) }),
    env: [...env.keys()].map(shownName),
    headers: [...headers.keys()].map(shownName),
  };
}

/** People paste a token, or a whole `NAME=value`, where a name belongs. */
export function shownName(name: string): string {
  return scanString(name).length > 0 ? REDACTED : name;
}

/** A fallback is a value, so it is left out. */
function textOf(template: Template): string {
  return renderTemplate(template, ({ variable }) => `\${${variable}}`);
}

/** A path can hold spaces, and some harnesses take a whole command line for a command. */
function baseName(command: string): string {
  const words = command
    .trim()
    .split(/\s+/)
    .filter((word) => !word.includes('='));
  const end = words.findIndex((word, at) => at > 0 && /^[-/.@~]|:/.test(word));
  const isPath = /^(?:\/|[A-Za-z]:\\)/.test(command);
  const program = words.slice(0, isPath ? (end < 0 ? undefined : end) : 1).join(' ');
  const [name = ''] = (program.split(/[\\/]/).at(-1) ?? '').split(' ');
  return shownWord(name);
}

function shownWords(words: string[]): string[] {
  // Some credentials are known only by what stands before them, as in `mysql -pSECRET`.
  const hits = scanString(words.join(' '));
  let start = 0;
  let hit = 0;

  return words.map((word, at) => {
    while ((hits[hit]?.end ?? Infinity) <= start) hit++;
    const isHit = (hits[hit]?.start ?? Infinity) < start + word.length;
    start += word.length + 1;

    if (isValueOf(words[at - 1] ?? '', word)) return REDACTED;
    const shown = shownWord(word);
    return isHit && shown === word ? REDACTED : shown;
  });
}

function isValueOf(previous: string, word: string): boolean {
  if (CARRIER.test(previous)) return !VARIABLE_NAME.test(word) || looksGenerated(word);
  const announces = /^-|:$|^bearer$/i.test(previous) && suspicionOf(previous.replace(/:$/, ''));
  return Boolean(announces) && !word.startsWith('--');
}

function shownWord(word: string): string {
  if (/\s/.test(word)) {
    const parts = word.split(/\s+/);
    const isPlain = shownWords(parts).every((part, at) => part === parts[at]);
    return isPlain && !/^\S+:\s/.test(word) ? word : REDACTED;
  }
  if (ADDRESS.test(word)) return shownAddress(word);

  const [, name, value = ''] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
  if (name === undefined || isDoubtful(name)) return isDoubtful(word) ? REDACTED : word;
  const isSetting = name.startsWith('-') && !CARRIER.test(name) && !suspicionOf(name);
  const isSafe = isSetting && !value.includes('=') && !isDoubtful(value);
  if (isSetting && ADDRESS.test(value)) return `${name}=${shownAddress(value)}`;
  return isSafe ? word : `${name}=${REDACTED}`;
}

/** Generated text, JSON, a query, or a login before a host. */
function isDoubtful(text: string): boolean {
  return looksGenerated(text) || /["?]|:[^:@]*@/.test(text) || scanString(text).length > 0;
}

function shownAddress(address: string): string {
  const [, scheme = '', rest = address] = ADDRESS.exec(address) ?? [];
  const [place = ''] = rest.split(/[?#;]/, 1);
  // An unescaped `?`, `#` or `;` in a password leaves no telling where the login ends.
  if (rest.includes('@', place.length) && /^[^/]*:(?!\d+(?:\/|$))/.test(place))
    return scheme + REDACTED;

  const hasLogin = /^[^/]*(?:@|:(?!\d+\/))/.test(place);
  const [host = '', ...path] = place.slice(hasLogin ? place.lastIndexOf('@') + 1 : 0).split('/');
  const segments = path.map((segment, at) =>
    isDoubtful(segment) || segment.includes('=') || suspicionOf(path[at - 1] ?? '') === 'token'
      ? REDACTED
      : segment,
  );
  return scheme + [shownName(host), ...segments].join('/');
}
