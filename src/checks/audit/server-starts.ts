import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import type { Flaw } from '../../harnesses/common/audit/model.js';
import { scriptsStartedWith } from '../../harnesses/common/scripts/started.js';
import { PROJECT_ROOT, UNKNOWN_PART } from '../../harnesses/common/scripts/words.js';
import { fieldPlace } from '../../harnesses/common/servers/tables.js';
import { below } from '../../harnesses/common/validation.js';
import type { Connection, Template } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { audited, draftOf, type Audited } from './context.js';
import { runningServers, type RunningServer } from './holdings.js';
import { homeFault, personalHome, scriptFault, type ScriptFault } from './scripts.js';
import { longTime, looksLikeMilliseconds, looksLikeSeconds } from './units.js';

/** Servers that are well formed, and that fail to start or are cut off. */
export function failingServers(project: Project): Draft[] {
  const { servers } = project.policy;
  const ofPolicy = servers
    .filter(({ enabled }) => enabled !== false)
    .flatMap((server) => [
      ...startFlaws(project, server.name, server, server.origin),
      ...tooShort(server.name, server.timeout ?? 0, below(server.origin, 'timeout'), CUT_OFF),
    ]);

  const stated = new Set(servers.map(({ name }) => name));
  const inFiles = new Map<string, Draft>();
  for (const setup of audited(project).filter((one) =>
    one.servers.some(({ name }) => !stated.has(name)),
  )) {
    for (const server of runningServers(setup).filter(({ name }) => !stated.has(name))) {
      const at = fieldPlace(server, 'command');
      const flaws = [
        ...startFlaws(project, server.name, server.connection, at, valueAt(server.entry, ['cwd'])),
        ...unitFlaws(setup, server),
      ];
      // A file that two harnesses read has the fault once.
      for (const flaw of flaws.filter((one) => !inFiles.has(placeKey(one.at)))) {
        inFiles.set(placeKey(flaw.at), draftOf(setup, flaw));
      }
    }
  }
  return [...ofPolicy, ...inFiles.values()].map((draft) => ({
    ...draft,
    severity: 'warning',
    since: '1.1.0',
  }));
}

function startFlaws(
  project: Project,
  server: string,
  connection: Connection,
  at: Place,
  cwd?: Value,
): Flaw[] {
  const fault = startFault(project, connection, at.file, typeof cwd === 'string' ? cwd : undefined);
  if (!fault) return [];
  const where =
    fault.kind === 'home' || fault.kind === 'unshared' ? 'On other machines the' : 'The';
  const message = `The server \`${server}\` cannot run ${fault.what}. ${where} agent gets none of its tools.`;
  return [{ at, server, message, repair: fault.repair }];
}

function startFault(
  project: Project,
  { command, args = [] }: Connection,
  config: string,
  cwd: string | undefined,
): ScriptFault | undefined {
  if (!command) return undefined;
  const words = [command, ...args].map(asWord);
  const folders = words.filter((_, at) =>
    /^--(?:directory|project|cwd)$/.test(words[at - 1] ?? ''),
  );
  const home = [words[0], cwd, ...folders].map((path) => personalHome(path ?? '')).find(Boolean);
  if (home !== undefined) return homeFault(home);
  // Some agents split a command that holds its arguments.
  if (/^\S+ /.test(words[0] ?? '')) return undefined;

  const faultIn = (folder: string): ScriptFault | undefined =>
    scriptsStartedWith(words, folder)
      .map((script) => scriptFault(project, script, config))
      .find(Boolean);
  if (cwd === undefined) return faultIn('.');
  // Not every agent heeds `cwd`, so the script has to fail either way.
  const folder = asWord([cwd]);
  return faultIn('.') && faultIn(/^[\w.]/.test(folder) ? `./${folder}` : folder);
}

function asWord(template: Template): string {
  return template
    .map((part) => {
      if (typeof part === 'string') return part;
      return part.fallback === '.' ? PROJECT_ROOT : UNKNOWN_PART;
    })
    .join('')
    .replace(/^\$\{workspace(?:Folder|Root)\}/, PROJECT_ROOT)
    .replace(/^~|^%|[${]/, UNKNOWN_PART);
}

const CUT_OFF = 'the server is cut off before it can answer';

function unitFlaws({ audit }: Audited, { name, entry, connection, at }: RunningServer): Flaw[] {
  const outcome = audit.ignoresShortTimeouts
    ? 'it is too short to count, and limits nothing'
    : CUT_OFF;
  return pairsOf(entry).flatMap(([key, value]) => {
    const isRead =
      key === 'timeout' ? connection.timeout !== undefined : /_timeout_(?:ms|sec)$/.test(key);
    if (!isRead || typeof value !== 'number') return [];
    const place = below(at, key);
    const isInMilliseconds = key === 'timeout' ? connection.timeout === value : key.endsWith('_ms');
    if (isInMilliseconds) return tooShort(name, value, place, outcome);
    if (!looksLikeMilliseconds(value)) return [];
    return {
      at: place,
      server: name,
      message: `\`${key}\` is in seconds, so if \`${name}\` hangs it holds the agent up for ${longTime(value)}.`,
      repair: `Write \`${Math.ceil(value / 1000)}\`.`,
    };
  });
}

function tooShort(server: string, value: number, at: Place, outcome: string): Flaw[] {
  if (!looksLikeSeconds(value)) return [];
  const message = `The timeout of \`${server}\` is ${value} milliseconds, so ${outcome}.`;
  return [{ at, server, message, repair: `Write \`${value * 1000}\`.` }];
}
