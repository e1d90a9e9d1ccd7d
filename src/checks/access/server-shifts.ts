import { isDeepStrictEqual } from 'node:util';
import { suspicionOf } from '../../files/secrets/names.js';
import type { Rating, ServerAccess } from '../../harnesses/common/access/model.js';
import { hostIn, redirectionBy, shownVariable } from '../../harnesses/common/access/variables.js';
import { quoted } from '../../lib/text/quoted.js';
import { someOf } from '../../lib/text/wording.js';
import { byRisk, type Risk } from '../../model/access.js';
import type { Connection } from '../../model/policy.js';
import { renderTemplate } from '../../model/template.js';
import { grantShifts } from './grant-shifts.js';
import { targetOf, type Target } from './server-target.js';
import { paired, vacated, type Shift } from './shift.js';
import { versionRisk } from './versions.js';

type Difference = Rating & Pick<Shift, 'before' | 'after' | 'note'> & { key?: string };

const REFERENCE = /\$\{(?:env:|input:)?([\w-]+)|\{file:([^}]+)\}/g;
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;
/** What restrains a server while it is there, and what frees it. */
const RESTRAINT =
  /read[-_]?only|sandbox|restrict|safe|dry[-_]?run|isolated|deny|block|exclude|disable|toolsets?|allowed|lockdown|project[-_]ref|network=none/i;
const LICENCE =
  /allow|write|danger|unsafe|insecure|unrestricted|no-sandbox|admin|privileged|yolo|caps|toolsets?|prod/i;
const OUTER_PATH = /(?:^|=)(?:[/~]|\.\.|[A-Za-z]:[/\\]|\$\{(?:HOME|userHome))/;

/** `declared` gives the policy's own statement of a server. */
export function serverShifts(
  before: ServerAccess[],
  after: ServerAccess[],
  declared: (name: string) => Connection | undefined,
): Shift[] {
  const { pairs, gone, added } = paired(before, after, [
    ({ name }) => name,
    ({ connection }) => targetOf(connection).identity,
  ]);
  const changed = ([was, is]: [ServerAccess | undefined, ServerAccess]): Shift[] => {
    const granted = grantShifts(was?.grants ?? [], is.grants)
      .filter(({ direction, risk }) => was || (direction === 'widened' && risk === 'high'))
      .map((shift) => ({ ...shift, may: `let the MCP server ${quoted(is.name)} ${shift.may}` }));
    if (was && isDeepStrictEqual(was.connection, is.connection)) return granted;
    return [...connectionShifts(was?.connection, is, declared(is.name)), ...granted];
  };
  return [
    ...[...pairs, ...added.map((one): [undefined, ServerAccess] => [undefined, one])].flatMap(
      changed,
    ),
    ...gone.map(({ name, connection, at }): Shift => ({
      direction: 'narrowed',
      risk: 'low',
      may: `use the MCP server ${quoted(name)}`,
      before: targetOf(connection).shown,
      after: null,
      at: vacated(at),
    })),
  ];
}

function connectionShifts(
  was: Connection | undefined,
  { name, connection, at }: ServerAccess,
  stated: Connection | undefined,
): Shift[] {
  const fromStated = stated && differences(name, stated, connection);
  const beyond = new Set(fromStated?.map(({ key }) => key));
  const found = was
    ? differences(name, was, connection)
    : [newServer(name, connection), ...(fromStated ?? redirections(name, connection))];
  return found.map(({ key, ...difference }): Shift => {
    const isStated = stated !== undefined && !beyond.has(key);
    return { direction: 'widened', ...difference, at, server: name, isStated };
  });
}

function using({ verb, shown }: Target, name: string): string {
  return `${verb} ${quoted(shown)} as the MCP server ${quoted(name)}`;
}

function newServer(name: string, connection: Connection): Difference {
  const target = targetOf(connection);
  const credentials = variablesOf(connection).filter(isCredential);
  const given = credentials.length > 0 ? `, and give it ${someOf(credentials)}` : '';
  const may = using(target, name) + given;
  return { key: 'target', risk: 'high', may, before: null, after: target.shown };
}

function redirections(name: string, connection: Connection): Difference[] {
  return [...connection.env].flatMap(([key, template]) => {
    const value = renderTemplate(template);
    return redirectionBy(key, value) ? settingDifference(name, key, undefined, value) : [];
  });
}

/** How a server that is set up like `is` can do more than one like `was`. */
export function differences(name: string, was: Connection, is: Connection): Difference[] {
  const [then, now] = [targetOf(was), targetOf(is)];
  const values = { key: 'target', before: then.shown, after: now.shown };
  if (then.identity !== now.identity) {
    const { may } = newServer(name, is);
    const isSafer = then.identity.replace(/^http:/, 'https:') === now.identity;
    const isLocal = [then, now].every(({ verb, shown }) => verb !== 'start' && isLoopback(shown));
    const risk = isSafer || isLocal ? 'low' : 'high';
    return [{ risk, may: `${may}, in place of ${quoted(then.shown)}`, ...values }];
  }
  const version = versionRisk(then.version, now.version);
  const [earlier, later] = [settingsOf(was), settingsOf(is)];
  const keys = new Set([...earlier.keys(), ...later.keys()]);
  return [
    ...(version
      ? [{ risk: version.risk, note: version.note, may: using(now, name), ...values }]
      : []),
    ...argumentDifference(name, then, now),
    ...newVariables(name, was, is),
    ...[...keys].flatMap((key) => settingDifference(name, key, earlier.get(key), later.get(key))),
  ];
}

function isLoopback(text: string): boolean {
  return LOOPBACK.test(hostIn(text) ?? '');
}

function argumentDifference(name: string, then: Target, now: Target): Difference[] {
  const without = (words: string[], others: string[]): string[] =>
    words.filter((word) => !others.includes(word));
  const [newOptions, newArgs] = [without(now.options, then.options), without(now.args, then.args)];
  const added = [...newOptions, ...newArgs];
  const dropped = [...without(then.options, now.options), ...without(then.args, now.args)];
  if (added.length + dropped.length === 0) return [];

  const risks: Risk[] = [
    ...newOptions.map(optionRisk),
    ...newArgs.map((word) => argumentRisk(word, then.args)),
    ...dropped.map((word): Risk => (RESTRAINT.test(word) ? 'medium' : 'low')),
  ];
  const [{ risk } = { risk: 'low' as const }] = risks.map((one) => ({ risk: one })).sort(byRisk);
  const server = `the MCP server ${quoted(name)}`;
  if (now.verb !== 'start') {
    // A path can be another account's, and a query can hold a credential.
    const may = `reach ${server} at another path of ${quoted(now.shown)}`;
    const isLifted = dropped.length > 0 && !isLoopback(now.shown);
    const rated = risk === 'low' && isLifted ? 'medium' : risk;
    const path = ({ args }: Target): string => `/${args.join('/').replace(/=[^/]*/g, '=…')}`;
    return [{ key: 'args', risk: rated, may, before: path(then), after: path(now) }];
  }
  const [before, after] = [dropped, added].map(
    (words) => words.map(shownArgument).join(' ') || null,
  );
  const how = after ? `with ${quoted(after)}` : `without ${quoted(before ?? '')}`;
  return [
    {
      key: 'args',
      risk,
      may: `start ${server} ${how}`,
      before: before ?? null,
      after: after ?? null,
    },
  ];
}

/** The value of a variable or a header may be a credential, whatever it is called. */
function shownArgument(word: string): string {
  const variable = /^(?:-e|--env)=(\w+)=(.*)/s.exec(word);
  if (variable) return `-e ${shownVariable(variable[1] ?? '', variable[2] ?? '')}`;
  return word.replace(/^((?:-H|--header)=[\w-]+:).*/s, '$1 …');
}

/** A launcher's option chooses what code runs, and what that code can reach. */
function optionRisk(option: string): Risk {
  const [, variable, value] = /^(?:-e|--env)=(\w+)(?:=(.*))?/s.exec(option) ?? [];
  if (variable === undefined) {
    return /^--(?:python|name|platform|pull|loglevel|read-only|network=none|prefer-\w+)/.test(
      option,
    )
      ? 'low'
      : 'high';
  }
  if (value === undefined) return isCredential(variable) ? 'high' : 'low';
  return settingDifference('', variable, undefined, value)[0]?.risk ?? 'low';
}

function argumentRisk(word: string, former: string[]): Risk {
  const host = hostIn(word);
  if (host !== undefined) {
    return isLoopback(word) || former.some((one) => hostIn(one) === host) ? 'low' : 'high';
  }
  if (/[;|&`]|\$\(|^--?(?:host|registry|proxy[\w-]*|require|import|executable[\w-]*)=/.test(word)) {
    return 'high';
  }
  if (/^(?:\/|~\/?|\$\{(?:HOME|userHome)\})$/.test(word)) return 'high';
  return OUTER_PATH.test(word) || LICENCE.test(word) ? 'medium' : 'low';
}

function settingsOf({ env, headers }: Connection): Map<string, string> {
  const named = [
    ...env,
    ...[...headers].map(([key, value]) => [key.toLowerCase(), value] as const),
  ];
  return new Map(named.map(([key, value]) => [key, renderTemplate(value)]));
}

function variablesOf(connection: Connection): string[] {
  const { url = [], args = [] } = connection;
  const texts = [
    ...settingsOf(connection).values(),
    ...[url, ...args].map((one) => renderTemplate(one)),
  ];
  const references = [...texts.join(' ').matchAll(REFERENCE)];
  return [...new Set(references.map(([, variable, file]) => variable ?? `file ${file}`))];
}

function isCredential(variable: string): boolean {
  return (
    /^file |DATABASE_UR|_DSN$|CONNECTION_STRING/i.test(variable) ||
    suspicionOf(variable) !== undefined
  );
}

function newVariables(name: string, was: Connection, is: Connection): Difference[] {
  const had = variablesOf(was);
  const added = variablesOf(is).filter((one) => isCredential(one) && !had.includes(one));
  if (added.length === 0) return [];
  // Taking a literal secret out of the file, as `init` does, gives the server nothing new.
  const [earlier, later] = [settingsOf(was), settingsOf(is)];
  const replacesLiteral = (variable: string): boolean =>
    [...later].some(
      ([key, value]) =>
        isCredential(key) && value.includes(variable) && /^[^${]+$/.test(earlier.get(key) ?? ''),
    );
  const risk = added.every(replacesLiteral) ? 'low' : 'high';
  const may = `give ${someOf(added)} to the MCP server ${quoted(name)}`;
  const before = had.filter(isCredential).join(', ') || null;
  return [{ key: 'variables', risk, may, before, after: added.join(', ') }];
}

/** A variable or a header. Its value is never shown, apart from a host. */
function settingDifference(name: string, key: string, was?: string, is?: string): Difference[] {
  if (was === is) return [];
  const shown = (value?: string): string | null =>
    value === undefined ? null : shownVariable(key, value);
  const values = { key: `setting ${key}`, before: shown(was), after: shown(is) };
  const server = `the MCP server ${quoted(name)}`;
  const redirection = redirectionBy(key, is ?? '');
  if (redirection) return [{ risk: 'high', may: `let ${server} ${redirection}`, ...values }];

  const hostOf = (value = ''): string | undefined =>
    hostIn(value) ?? (/host(?:name)?$/i.test(key) && /^[\w.-]+$/.test(value) ? value : undefined);
  const host = hostOf(is);
  if (host !== undefined && host !== hostOf(was) && !LOOPBACK.test(host)) {
    return [
      {
        risk: 'high',
        may: `point ${server} at ${quoted(host)}, through ${quoted(key)}`,
        ...values,
      },
    ];
  }
  if (isCredential(key) && is?.includes('${')) return [];
  const isOn = is !== undefined && !/^(?:0|false|no|off|)$/i.test(is);
  const isLifted = RESTRAINT.test(key)
    ? was !== undefined && !/^(?:1|true|yes|on)$/i.test(is ?? '')
    : LICENCE.test(key) && isOn;
  const how = is === undefined ? 'without' : 'with another';
  return [
    { risk: isLifted ? 'medium' : 'low', may: `use ${server} ${how} ${quoted(key)}`, ...values },
  ];
}
