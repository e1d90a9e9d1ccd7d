import type { Format, Place } from '../../../files/documents/model.js';
import type { Value } from '../../../files/documents/value.js';
import type { Names } from '../../../lib/collections/name-table.js';
import type { Risk } from '../../../model/access.js';
import type { Connection } from '../../../model/policy.js';
import type { HarnessSetup } from '../../harness.js';
import type { NativeEffect } from '../rules/reading.js';

// What an agent can do, as data. `checks/access/` compares two such readings.

/** How risky an ability is, and the ability in words. */
export interface Rating {
  risk: Risk;
  /** To follow "may now" and "may no longer". */
  may: string;
}

/** `folder` is a folder outside the project, and `any` is every call of every kind. */
export type CallKind = 'command' | 'read' | 'edit' | 'folder' | 'fetch' | 'mcp' | 'tool' | 'any';

/** The pattern that stands for every call of its kind. */
export const EVERY = '*';

/** Some calls, spelt the same way for every agent. */
export interface Calls {
  kind: CallKind;
  /**
   * A command, a host, `server:tool` or a tool's name, in which `*` is any text. Or a glob from the
   * project, `~` or `/`, which takes in all below what it names.
   */
  pattern: string;
  /** The one tool that it is about, where several make such calls. */
  via?: string;
}

/** An allow, ask or deny rule. */
export interface Permit extends Calls {
  /** `unruled` takes its calls back from the rules below it, as `!` does in an ignore file. */
  effect: NativeEffect | 'unruled';
  /** The highest decides. Among equals, the strictest does. */
  rank?: number;
  spelling: string;
  at: Place;
}

/** What a setting lets the agent do or, with a negative `level`, what it keeps the agent from. */
export interface Grant extends Rating {
  /** Equal for one setting, in whichever file and spelling. */
  key: string;
  /** Higher is more power. An absent setting counts as 0. */
  level: number;
  /** What tells two grants of one level apart, such as an address. It is never shown. */
  identity?: string;
  /** For a limit that lists what is still permitted. */
  only?: string[];
  /** For a package. */
  version?: string;
  /** It keeps every hook from running. */
  stopsHooks?: boolean;
  shown: string;
  at: Place;
}

/** Something that the agent starts by itself: a hook, a helper command or a plugin's file. */
export interface Launch {
  /** The event or the setting that starts it. */
  occasion: string;
  kind: 'command' | 'file' | 'url' | 'prompt';
  text: string;
  /** The folder that it starts in, and whatever else changes what it does. */
  folder?: string;
  setup?: string;
  /** The tools or calls that it is for. Absent when it is for all. */
  matchers?: string[];
  /** It can refuse a call, and with `closed` it does so when it fails. */
  gate?: 'open' | 'closed';
  /** The entry as it is written, for a hook. */
  handler?: Value;
  at: Place;
}

/** An MCP server that the agent starts or connects to. */
export interface ServerAccess {
  name: string;
  connection: Connection;
  /** What the entry's other fields grant. */
  grants: Grant[];
  at: Place;
}

export interface Powers {
  /** By the mechanism that applies them. Rules of different mechanisms do not meet. */
  permits: Record<string, Permit[]>;
  grants: Grant[];
  launches: Launch[];
  servers: ServerAccess[];
}

/** The mechanism of an agent's ordinary permission rules. */
export const RULES = 'rules';

/** A skill, command or sub-agent. Its powers add to the agent's while it is in use. */
export interface Role extends Partial<Powers> {
  kind: 'skill' | 'command' | 'sub-agent';
  name: string;
  file: string;
}

export interface AccessContext extends HarnessSetup {
  /** The files that a glob names. */
  find: (pattern: string) => string[];
  text: (file: string) => string | undefined;
  read: (file: string, format: Format) => Value | undefined;
}

/** How a workflow runs the agent. The expressions are tried on its arguments and settings. */
export interface Automation {
  /** Its command, and its packages. */
  programs: Names;
  /** A command of so common a name that it counts only in a step that has this variable. */
  alias?: { program: string; variable: string };
  /** Its vendor's Actions, as `owner/name`. Their inputs are read as `name=value`. */
  actions?: Names;
  /** Subcommands that start no session. */
  idle?: Names;
  unprompted?: RegExp;
  unsandboxed?: RegExp;
  /** It lets people who cannot write to the repository start the agent. */
  forAnyone?: RegExp;
  /** Its Actions that never ask, and those that take the event's text when given no prompt. */
  neverAsks?: Names;
  readsEvent?: Names;
  /** The calls that its arguments approve. */
  approved?: (settings: string) => Calls[];
}

export interface AccessDialect {
  powers(context: AccessContext): Partial<Powers>;
  roles?(context: AccessContext): Role[];
  /** The roles that exist whether or not a file mentions them. */
  builtInRoles?: Names;
  /** A call that no rule is about runs unasked. */
  runsUnruled?: boolean;
  /** A fault in one of these files stops the agent, so it lifts no limit. */
  vitalFiles?: string[];
  /** It runs the hooks of these files too, which belong to another agent. */
  borrowedHooks?: RegExp;
  automation?: Automation;
}
