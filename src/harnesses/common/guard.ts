import type { Table } from '../../files/documents/value.js';
import type { Support } from '../../model/level.js';
import type { GuardMode } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Subject, SubjectKind, ToolName } from '../../model/subject.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import { GUARD_FILE } from '../../guard/rules-file.js';
import { enforcedBy, type Caveats } from './rules/support.js';
import type { Entry } from '../entry.js';
import type { Unsupported } from './unsupported.js';
import type { MaskWiring } from './protections.js';

/** Where a registration is written, and how it should behave. */
export interface Registration {
  mode: Exclude<GuardMode, 'off'>;
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** From the folder that holds the registration up to the project: empty, or such as `../../`. */
  toRoot: string;
}

/** How the guard is put to work in one harness. */
export interface GuardWiring {
  adapter: GuardAdapter;
  /** The file that registers it. */
  file: string;
  register(registration: Registration): Entry[];
  /** The other files through which an agent could switch it off, or drop a rule that prompts. */
  protects: string[];
  /** Why the harness would never load the registration of a project at this prefix. */
  unreachable?(prefix: string): string | undefined;
  /** Whether its hook is called for each kind of call and each built-in tool, and the adapter reads it. */
  sees: Record<Exclude<SubjectKind, 'tool'> | ToolName, true | Unsupported>;
  /** Whether its hook can bring up a prompt. */
  asks: boolean;
  /** Its hook is told when a session has prompts switched off. */
  seesBypass?: boolean;
  /** How it also runs after each call, to hide credentials. */
  mask: MaskWiring | Unsupported;
  /** It loads the guard into its own runtime, and so needs no Node. */
  embeds?: boolean;
  /** What the hook does not see of a rule, when it is not run, and what the native form adds. */
  caveats(rule: Rule, hasNative: boolean): Caveats;
  /** What holds on Windows, where no harness has been run. */
  windows: string;
  /** What the user still has to do before it runs. */
  step?: string;
}

export const SEES_ALL: GuardWiring['sees'] = {
  command: true,
  read: true,
  edit: true,
  mcp: true,
  fetch: true,
  web_search: true,
  web_fetch: true,
  subagent: true,
};

export function seesCallsOf({ sees }: GuardWiring, subject: Subject): boolean {
  return sees[subject.kind === 'tool' ? subject.name : subject.kind] === true;
}

/** Seconds. Far more than a call takes, as some harnesses let a call through on a timeout. */
export const HOOK_TIMEOUT = 30;

/** Part of commands that users have trusted, so a change would void that trust. */
export const DID_NOT_RUN = `checkrein: the guard did not run, so this call is refused. Put Node.js 20 or later on the PATH, or restore ${GUARD_FILE} with: checkrein sync`;

const REFUSE = `{ echo '${DID_NOT_RUN}' >&2; exit 2; }`;

/** The guard's registration, where hooks are listed in groups. `matcher` selects every tool. */
export function gateEntry(file: string, event: string, matcher: string, hook: Table): Entry {
  return { shape: 'item', file, path: ['hooks', event], value: { matcher, hooks: [hook] } };
}

interface ShellHook {
  /** The guard's arguments: a harness, and then its job unless that is to judge a call. */
  harness: string;
  /** Leads to the project's root, and ends in `/` unless empty. It goes inside double quotes. */
  root: string;
  mode: Registration['mode'];
  /** What runs when the guard could not, and when there is no Node under "if-available". */
  onFailure?: string;
  withoutNode?: string;
}

/** The command that starts the guard. Most harnesses let a call through unless it exits with 2. */
export function shellCommand(hook: ShellHook): string {
  const { harness, root, mode, onFailure = REFUSE, withoutNode = 'exit 0' } = hook;
  const fallback =
    mode === 'if-available' ? `command -v node >/dev/null 2>&1 || ${withoutNode}; ` : '';
  return `${fallback}node "${root}${GUARD_FILE}" ${harness} || ${onFailure}`;
}

export function powerShellCommand({ harness, root, mode, onFailure }: ShellHook): string {
  const fallback =
    mode === 'if-available' ? 'if (!(Get-Command node -ErrorAction Ignore)) { exit 0 }; ' : '';
  const attempt = `try { node "${root}${GUARD_FILE}" ${harness}; if ($LASTEXITCODE -eq 0) { exit 0 } } catch {}`;
  return `${fallback}${attempt}; ${onFailure ?? `[Console]::Error.WriteLine('${DID_NOT_RUN}'); exit 2`}`;
}

const LIMITS: Record<SubjectKind, string> = {
  command: 'A script or a program that runs the command gets past it.',
  read: 'A program that opens the file itself, or a search from a folder above it, gets past it.',
  edit: 'A program that writes the file itself gets past it.',
  mcp: 'The guard holds only while hooks run.',
  fetch: 'A redirect, a proxy or a program that connects by itself gets past it.',
  tool: 'The guard holds only while hooks run.',
};

/** What a rule's support becomes where the guard runs too. Undefined when it sees no such call. */
export function guardedSupport(
  { rule, support: native }: { rule: Rule; support: Support },
  wiring: GuardWiring,
  mode: Registration['mode'],
): Support | undefined {
  if (!seesCallsOf(wiring, rule.subject)) return undefined;
  const hasNative = native.level !== 'unsupported';
  const mechanism = `the guard, through ${wiring.file}${hasNative ? `, and ${native.mechanism}` : ''}`;
  if (native.level === 'full') return enforcedBy(mechanism);

  const askInstead = hasNative
    ? 'refuses what the native rule would not prompt for'
    : 'refuses instead';
  const withoutNode = hasNative ? 'only the native rule holds' : 'nothing enforces it';
  return enforcedBy(
    mechanism,
    LIMITS[rule.subject.kind],
    rule.effect === 'ask' && !wiring.asks && `The hook cannot ask, so it ${askInstead}.`,
    ...wiring.caveats(rule, hasNative),
    mode === 'if-available' && !wiring.embeds && `On a machine with no Node, ${withoutNode}.`,
  );
}
