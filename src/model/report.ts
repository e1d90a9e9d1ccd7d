import type { AccessChange } from './access.js';
import type { CheckId } from './check-ids.js';
import type { HarnessId } from './harness-ids.js';
import type { Level } from './level.js';
import type { Effect } from './rule.js';

export type Severity = 'error' | 'warning' | 'notice';

/** Which side changed since the last sync. */
export type Moved = 'source' | 'harness' | 'both' | 'unknown';

/** What a finding is about. An `[[accept]]` selects findings by these. */
export interface About {
  harness?: HarnessId;
  rule?: string;
  server?: string;
  hook?: string;
  field?: string;
  moved?: Moved;
}

/** `file` is relative to the git root, with `/`. Lines and columns start at 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Finding extends About, Location {
  check: CheckId;
  severity: Severity;
  /** The project's folder, when that is not the git root. */
  project?: string;
  /** Plain text, in which backticks set off code. It never holds a secret. */
  message: string;
  repair: string;
  /** A command line that makes the repair, such as `checkrein sync`. */
  repairCommand?: string;
  /** The line of the policy that asks for what drifted. */
  source?: Location;
  /** The line that the finding points at, with any secret masked. */
  excerpt?: string;
  /** An `[[accept]]` covers it, which makes it a notice. */
  accepted?: true;
  acceptance?: { reason: string; until?: string };
  /** The base has the same finding. */
  inBase?: true;
  /** The release that added it, when the lock names an earlier one. It fails nothing until a `sync`. */
  newIn?: string;
}

export type Evidence = 'tested' | 'documented';

export interface Coverage {
  rule: string;
  harness: HarnessId;
  /** Absent for masking and lockdown. */
  effect?: Effect;
  /** The preset that brings the rule. */
  preset?: string;
  level: Level;
  /** The agent's own rules, the guard or both. Absent when it is unsupported. */
  by?: 'native' | 'guard' | 'both';
  mechanism: string;
  caveat: string;
  evidence: Evidence;
  /** The version of the harness that it was tested against. */
  version?: string;
  /** False when the files as they stand do not give the harness this rule. */
  inPlace: boolean;
  /** The rule is on trial, and stops nothing. */
  observed?: true;
  project?: string;
}

export interface Change {
  file: string;
  action: 'create' | 'update' | 'delete';
}

/** A rule or server, and the harnesses whose files have it. */
export interface InventoryRow {
  kind: 'rule' | 'server';
  name: string;
  harnesses: HarnessId[];
  project?: string;
}

export type Mode = 'policy' | 'audit' | 'foreign';

/** The result of `check`, exactly as `--format json` prints it. */
export interface Report {
  version: 1;
  release: string;
  /** As the exit code: 0, 1 or 2. Warnings and notices alone leave it `clean`. */
  status: 'clean' | 'findings' | 'failed';
  mode: Mode;
  /** `owner/name`, when known. */
  repository: string | null;
  commit: string | null;
  /** The listed harnesses or, with no policy, those that have files. */
  harnesses: HarnessId[];
  shared: { git: string; path: string; ref: string; commit: string }[];
  /** Most severe first. */
  findings: Finding[];
  coverage: Coverage[];
  /** What `sync --force` would write. Empty when it would refuse, or only refresh the lock. */
  changes: Change[];
  /** With a base: what the change lets agents do, or stops them from doing. Worst first. */
  access?: AccessChange[];
  /** With no policy: what each harness has. */
  inventory?: InventoryRow[];
  /** Why it could not run, when no finding says so. */
  error?: string;
}
