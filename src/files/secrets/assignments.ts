import { matchAt } from '../../lib/text/match-at.js';
import type { Genre } from './genre.js';
import { literalIn } from './literals.js';
import { type Suspicion, suspicionOf } from './names.js';
import { type Hit, shifted, type Span } from './span.js';

const NAME = /(?<![\w.-])(?:(--?[A-Za-z][\w.-]{0,80})|([A-Za-z_][\w.-]{0,80}))(?![\w.-])/g;
/** `=` or `:`, perhaps after the name's closing quote. */
const OPERATOR =
  /\\?["']?[ \t]{0,40}(?:=(?!=)[ \t]{0,40}|:(?!\/\/)[ \t]{0,40})(?:\s{1,80}(?=["']))?/y;
/** From an option to its value: a space, or the comma between two quoted arguments. */
const GAP = /[ \t]{1,40}|\\?["']\s{0,80},?\s{0,200}(?=\\?["'])/y;

/** From the name to the value in `{ "name": "TOKEN", "value": "…" }`. */
const PAIR = /["'],\s{0,80}["']?value["']?[ \t]{0,8}[:=][ \t]{0,8}/y;

const SCHEME = /(?:(?:bearer|basic|token|bot|api-?key) +)?/.source;
const VALUES = [
  /"""([^]*?)(?:"""|$)/dy,
  /'''([^]*?)(?:'''|$)/dy,
  /"([^"\\\n]*(?:\\.[^"\\\n]*)*)/dy,
  /\\"([^"\n]*?)(?:\\?"|$)/dmy,
  /'([^'\n]*)/dy,
  new RegExp(`(${SCHEME}[^\\s"'\\\\;&|]+)`, 'diy'),
];

/** A value is read again for the names inside it, but only its end, to keep the time linear. */
const REREAD = 256;

/** `NAME=value`, `--name value`, `Name: value` and `"name": "value"`, under a credential's name. */
export function assignmentsIn(text: string, genre: Genre): Hit[] {
  const hits: Hit[] = [];
  NAME.lastIndex = 0;

  for (let match = NAME.exec(text); match !== null; match = NAME.exec(text)) {
    const [name, option] = match;
    const named = suspicionOf(name);
    if (named === undefined) continue;

    const takesSpace = option !== undefined || /^bearer$/i.test(name);
    const [link] =
      matchAt(OPERATOR, text, NAME.lastIndex) ??
      matchAt(PAIR, text, NAME.lastIndex) ??
      (takesSpace ? matchAt(GAP, text, NAME.lastIndex) : null) ??
      [];
    const value = link === undefined ? undefined : valueAt(text, NAME.lastIndex + link.length);
    if (link === undefined || value === undefined) continue;

    const isCertain = genre === 'config' && statesValue(name, link, value.quoted);
    const suspicion: Suspicion = isCertain ? named : 'possible';
    const isExpression = genre === 'program' && !value.quoted && !takesSpace;
    const span = !isExpression && literalIn(text.slice(value.start, value.end), suspicion);
    if (span) hits.push({ ...shifted(span, value.start), what: `the value of \`${name}\`` });
    NAME.lastIndex = Math.max(NAME.lastIndex, span ? value.end : value.end - REREAD);
  }
  return hits;
}

/** False for forms that sentences, code and `server:tool` names share with a setting. */
function statesValue(name: string, link: string, quoted: boolean): boolean {
  if (name.startsWith('-') || link === '=') return true;
  if (!/[:=]/.test(link)) return false;
  return quoted || /^(?:(?:proxy-)?authorization|x-.+|api-?key|private-token)$/i.test(name);
}

function valueAt(text: string, index: number): (Span & { quoted: boolean }) | undefined {
  for (const pattern of VALUES) {
    const [start, end] = matchAt(pattern, text, index)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined) continue;
    if (start > index) return { start, end, quoted: true };

    // What closes a rule such as `Bash(TOKEN=value:*)`, or a sentence, is no part of the value.
    let last = end;
    while (last > start && ':*),.`}'.includes(text.charAt(last - 1))) last--;
    return { start, end: last, quoted: false };
  }
  return undefined;
}

/** Programs that take a password after an option whose name does not say so. */
const LOGINS = [
  /\bcurl\b[^\n|;&]{0,300}?[ "'](?:-u|--user)[ =,"'\\]{1,8}[^\s:"']{0,100}:([^\s"'\\)]+)/dg,
  /\b(?:mysql|mysqldump|mariadb)\b[^\n|;&]{0,300}? -p\\?["']?([^\s"'\\)]+)/dg,
  /\b(?:sshpass|docker login\b[^\n|;&]{0,300}?) -p \\?["']?([^\s"'\\)]+)/dg,
  /\bredis-cli\b[^\n|;&]{0,300}? -a \\?["']?([^\s"'\\)]+)/dg,
];
export const LOGIN_HINT = /curl|mysql|mariadb|sshpass|docker login|redis-cli/;

export function loginsIn(text: string, genre: Genre): Hit[] {
  if (!LOGIN_HINT.test(text)) return [];

  return LOGINS.flatMap((login) => [...text.matchAll(login)]).flatMap((match) => {
    const password = (match[1] ?? '').replace(/:?\*$/, '');
    const span = literalIn(password, genre === 'config' ? 'password' : 'possible');
    return span ? [{ ...shifted(span, match.indices?.[1]?.[0] ?? 0), what: 'a password' }] : [];
  });
}
