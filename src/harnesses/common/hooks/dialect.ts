import type { KeyPath } from '../../../files/documents/value.js';
import type { HookEvent, PortableHook } from '../../../model/policy.js';
import type { HarnessFiles } from '../../config-file.js';
import type { Entry, ItemEntry } from '../../entry.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import type { Flaw } from '../audit/model.js';
import type { HookRuntime } from './runtime.js';

/** A harness's own event for a portable one. */
export interface NativeEvent {
  name: string;
  /** How it falls short of the portable event, which makes it `partial`. */
  caveat?: string;
}

/** One portable hook, on its way into one harness's files. */
export interface HookRegistration {
  hook: PortableHook;
  /** The harness's name for the hook's event. */
  event: string;
  /** The word by which its entry is recognised after an edit. */
  mark: string;
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** From the folder that holds the registration up to the project: empty, or such as `../../`. */
  toRoot: string;
  /** A shell test for each other harness that reads this entry, and must not run it. */
  standsDownFor: string[];
}

/** Where a harness keeps its hooks, as lists by event name. */
export interface HookTable {
  file: string;
  path: KeyPath;
  /** Every event that it is known to have. */
  events: readonly string[];
  /** What the file needs besides, once it holds a hook. */
  preamble?: Entry[];
}

/** How one harness runs a team's hooks. */
export interface HookDialect {
  events: Partial<Record<HookEvent, NativeEvent>>;
  /** What to write in place of an event that it lacks. */
  instead?: Partial<Record<HookEvent, string>>;
  /** Absent when its hooks are programs, so that there is nothing to merge a fragment into. */
  table?: HookTable;
  /** Absent with `table`. */
  runtime?: HookRuntime;
  register(registration: HookRegistration): Entry[];

  /** It also runs the hooks of these harnesses. Of their entries, it gets the first listed one's. */
  borrows?: {
    from: HarnessId[];
    /** A shell test that succeeds in a hook that it has started. */
    isRunning: string;
  };
  /** Why it would never load the hooks of a project at this prefix. */
  unreachable?(prefix: string): string | undefined;
  /** A setting that stops this entry. Those that stop every hook are the audit's switches. */
  disabledBy?(entry: ItemEntry, files: HarnessFiles): Flaw | undefined;
  /** Where Tuff installs a hook's own files for it. */
  tuffFolder?: string;
  /** What holds for all of its events. */
  caveat?: string;
  /** What becomes of a `pre_tool_use` hook on Windows, where PowerShell cannot read its line. */
  inPowerShell?: string;
  /** What the user still has to do before a new or changed hook runs. */
  step?: string;
}

export const UNCHECKED_ON_WINDOWS =
  'On Windows the hook does not start, as it needs a POSIX shell, so every call runs unchecked.';

export const ONLY_AFTER_THE_ANSWER =
  'It runs once the agent has answered, and can then send it back to work.';

/** The names that Claude Code began, and that others have taken over. */
export const USUAL_EVENTS = {
  session_start: { name: 'SessionStart' },
  session_end: { name: 'SessionEnd' },
  pre_tool_use: { name: 'PreToolUse' },
  post_tool_use: { name: 'PostToolUse' },
  stop: { name: 'Stop' },
  before_finish: { name: 'Stop', caveat: ONLY_AFTER_THE_ANSWER },
};

/** For a harness that has no event for a saved file. */
export function afterEditTools(event: string, matcher: string): HookDialect['instead'] {
  return {
    after_save: `A native \`${event}\` hook with the matcher \`${matcher}\` comes nearest.`,
  };
}
