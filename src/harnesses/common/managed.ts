import type { KeyPath, Value } from '../../files/documents/value.js';
import type { Server } from '../../model/policy.js';
import type { LockdownSetting } from '../../model/protections.js';
import type { Rule } from '../../model/rule.js';
import type { Entry } from '../entry.js';
import type { CompiledRule } from './rules/dialect.js';
import { unsupported, type Unsupported } from './unsupported.js';

/** A file that an administrator puts on every machine, and that no user or project can override. */
export interface ManagedFile {
  name: string;
  format: 'json' | 'toml';
  /** The folder in which the agent looks for it. */
  folders: { linux: string; macos: string; windows: string };
}

/** An item of the list at `path`, or the key at `path`. */
export interface ManagedEntry {
  shape: 'item' | 'key';
  file: ManagedFile;
  path: KeyPath;
  value: Value;
}

export interface Held {
  entries: ManagedEntry[];
  /** What gets past it, or what else it does. */
  caveat: string;
}

/** How one harness's managed settings spell a policy. */
export interface ManagedDialect {
  /** The first has the rules. */
  files: [ManagedFile, ...ManagedFile[]];
  /** `native` is the rule as an empty project would get it. */
  rule(rule: Rule, native: CompiledRule): Held | Unsupported;
  lockdown: Record<LockdownSetting, (servers: Server[]) => Held | Unsupported>;
}

/** A project's entries in a managed file that has the same form. */
export function movedTo(file: ManagedFile, entries: Entry[]): ManagedEntry[] {
  return entries.flatMap((entry) =>
    entry.shape === 'file'
      ? []
      : [{ shape: entry.shape, file, path: entry.path, value: entry.value }],
  );
}

/** The same for a whole rule, which stays unsupported if it was. */
export function heldIn(file: ManagedFile, { support, entries }: CompiledRule): Held | Unsupported {
  if (support.level === 'unsupported') return unsupported(support.caveat);
  return { entries: movedTo(file, entries), caveat: support.caveat };
}

export function managedKey(file: ManagedFile, path: KeyPath, value: Value): ManagedEntry {
  return { shape: 'key', file, path, value };
}
