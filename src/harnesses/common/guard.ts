import type { Release } from '../../lib/release.js';
import type { Harness } from '../harness.js';
import type { Table } from '../../files/documents/value.js';
import type { Support } from '../../model/level.js';
import type { GuardMode } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Subject, SubjectKind, ToolName } from '../../model/subject.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import { enforcedBy, type Caveats } from './rules/support.js';
import type { Entry, ItemEntry } from '../entry.js';
import { supported, unsupported, type Unsupported } from './unsupported.js';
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

/** For a harness that has had the guard only since this release. */
export function guardGainedIn(release: Release): Harness['gained'] {
  return {
    in: release,
    concerns: ({ guard }) => guard !== 'off',
    before: {
      guard: unsupported(
        'checkrein adds its guard hook for this agent with the next `checkrein sync`.',
      ),
    },
  };
}

/** A harness's guard, or why a project at this prefix cannot have it. */
export function reachableGuard({ guard }: Harness, prefix: string): GuardWiring | Unsupported {
  const unreachable = supported(guard)?.unreachable?.(prefix);
  return unreachable ? unsupported(unreachable) : guard;
}

export function seesCallsOf({ sees }: GuardWiring, subject: Subject): boolean {
  return sees[subject.kind === 'tool' ? subject.name : subject.kind] === true;
}

/** Seconds. Far more than a call takes, as some harnesses let a call through on a timeout. */
export const HOOK_TIMEOUT = 30;

/**
 * The guard's registration, where hooks are listed in groups. `matcher` selects every tool, and
 * `earlier` is the command that an earlier release had in this hook.
 */
export function gateEntry(
  file: string,
  event: string,
  matcher: string,
  hook: Table,
  earlier?: string,
): ItemEntry {
  const group = (handler: Table): Table => ({ matcher, hooks: [handler] });
  const formerly = earlier === undefined ? [] : [group({ ...hook, command: earlier })];
  return { shape: 'item', file, path: ['hooks', event], value: group(hook), formerly };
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
    ? "refuses what the agent's own rule would not prompt for"
    : 'refuses instead';
  const withoutNode = hasNative ? "only the agent's own rule holds" : 'nothing enforces it';
  return enforcedBy(
    mechanism,
    LIMITS[rule.subject.kind],
    rule.effect === 'ask' && !wiring.asks && `The guard cannot prompt here, so it ${askInstead}.`,
    ...wiring.caveats(rule, hasNative),
    mode === 'if-available' && !wiring.embeds && `On a machine with no Node, ${withoutNode}.`,
  );
}
