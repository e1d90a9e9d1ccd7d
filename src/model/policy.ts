import type { Place } from '../files/documents/model.js';
import type { Table } from '../files/documents/value.js';
import type { HarnessId } from './harness-ids.js';
import type { PresetUse } from './preset.js';
import type { Rule } from './rule.js';
import type { CarriedFile, Skill, SkillSource, Tool } from './skill.js';
import { joinedProtections, type Protections } from './protections.js';

/** A reference to an environment variable. */
export interface Reference {
  variable: string;
  fallback?: string;
}

/** Literal text and references. It has no empty literal, and no two literals are adjacent. */
export type Template = (string | Reference)[];

export type Transport = 'stdio' | 'http' | 'sse';

/** How to reach a server, in no harness's dialect. An absent field is one that is not stated. */
export interface Connection {
  transport: Transport;
  command?: Template;
  args?: Template[];
  env: Map<string, Template>;
  url?: Template;
  headers: Map<string, Template>;
  enabled?: boolean;
  /** Milliseconds. */
  timeout?: number;
}

export interface Server extends Connection {
  name: string;
  /** Absent when every listed harness gets it. */
  harnesses?: HarnessId[];
  origin: Place;
}

export const HOOK_EVENTS = [
  'session_start',
  'session_end',
  'pre_tool_use',
  'post_tool_use',
  'stop',
  'before_finish',
  'after_save',
] as const;

export type HookEvent = (typeof HOOK_EVENTS)[number];

export interface PortableHook {
  kind: 'portable';
  /** Its `id`, or else its event and command. */
  name: string;
  event: HookEvent;
  command: string;
  /** Seconds. */
  timeout?: number;
  harnesses?: HarnessId[];
  /** Only from a Tuff manifest: the folder of the project that it runs in, unless that is the root. */
  directory?: string;
  /** Likewise: it runs in Bash, and stops at the first failure. */
  strict?: boolean;
  /** Likewise: the files that come with it, each with its path below a harness's hook folder. */
  files?: CarriedFile[];
  origin: Place;
}

/** A piece of one harness's own hook table, keyed by that harness's event names. */
export interface NativeHook {
  kind: 'native';
  name: string;
  harness: HarnessId;
  fragment: Table;
  origin: Place;
}

export type Hook = PortableHook | NativeHook;

/** Commands that an agent may run with secrets that it never sees. */
export interface Contract {
  name: string;
  commands: string[][];
  extraArgs: boolean;
  secrets: string[];
  secretsFrom?: string;
  /** Seconds. */
  timeout: number;
  origin: Place;
}

/** The keys by which an acceptance picks its findings. */
export const SELECTORS = ['harness', 'rule', 'server', 'hook', 'file'] as const;

/** An `[[accept]]`. It covers the findings of `check` that match every selector it has. */
export interface Acceptance {
  check: string;
  harness?: HarnessId;
  rule?: string;
  server?: string;
  hook?: string;
  file?: string;
  reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  until?: string;
  origin: Place;
}

/** A policy in another repository, as an `include` names it. */
export interface SharedSource {
  git: string;
  ref: string;
  path: string;
}

/** The same, as the lock pins it. */
export interface SharedPin extends SharedSource {
  commit: string;
  /** Each vendored file's path in this project, and the SHA-256 of its text with LF line ends. */
  files: Record<string, string>;
}

/** What a shared policy may bring only when the line that includes it says so. */
export const GRANT_KINDS = ['servers', 'hooks', 'skills', 'contracts', 'exceptions'] as const;

export type GrantKind = (typeof GRANT_KINDS)[number];

/** The least that a shared policy asks of the projects that are required to include it. */
export interface Floor {
  /** `present`: every agent that has files in the project. */
  harnesses?: 'present' | HarnessId[];
  /** Whether a project may accept a gap in the policy, or exempt itself from a part of it. */
  accept?: boolean;
  updateWithinDays?: number;
}

export interface SharedInclude extends SharedSource {
  allow: GrantKind[];
  /** The project's folder that holds its copy. */
  folder: string;
  /** Absent until `update` has fetched it at this ref. */
  pin?: SharedPin;
  /** The files of the copy that are missing, or differ from the pin. */
  drifted: string[];
  /** The names of the rules and presets that it brings. */
  rules: string[];
  /** The same for masking and lockdown, as coverage names them. */
  protections: string[];
  /** One for each of its files that has a `[floor]`. */
  floors: Floor[];
  origin: Place;
}

/** From the weakest to the strongest. */
export const GUARD_MODES = ['off', 'if-available', 'required'] as const;

export type GuardMode = (typeof GUARD_MODES)[number];

/** The source with its includes resolved. */
export interface Policy {
  /** The file to edit: `checkrein.toml`, or another tool's source. */
  file: string;
  /** Every file that it was read from. */
  sources: string[];
  harnesses: HarnessId[];
  guard: GuardMode;
  /** Its own file says "if-available", and one that it includes requires the guard. */
  isGuardImposed?: boolean;
  /** The harnesses that have gained a mechanism since the last sync, and are judged without it. */
  behindIn?: HarnessId[];
  protections: Protections;
  /** Existing folders of the project that also get the policy. */
  folders: string[];
  /** The rules that are enforced, those of its presets included. */
  rules: Rule[];
  /** The rules that are on trial, which stop nothing. */
  observed: Rule[];
  presets: PresetUse[];
  /** The names of the presets' rules that are left out, each with the line that says so. */
  skipped: Map<string, Place>;
  servers: Server[];
  hooks: Hook[];
  skills: Skill[];
  indexSkill: boolean;
  tools: Tool[];
  contracts: Contract[];
  acceptances: Acceptance[];
  shared: SharedInclude[];
}

/** What one source file adds to a policy. */
export type Contents = Pick<
  Policy,
  | 'rules'
  | 'servers'
  | 'hooks'
  | 'tools'
  | 'contracts'
  | 'acceptances'
  | 'guard'
  | 'protections'
  | 'indexSkill'
> & { skills: SkillSource[] };

export const POLICY_FILE = 'checkrein.toml';
export const LOCK_FILE = 'checkrein.lock';

/** Holds a folder for the copy of each shared policy. */
export const SHARED_FOLDER = '.checkrein/shared';

export function emptyPolicy(harnesses: HarnessId[], file = POLICY_FILE): Policy {
  return {
    file,
    sources: [],
    harnesses,
    guard: 'off',
    protections: joinedProtections([]),
    folders: [],
    rules: [],
    observed: [],
    presets: [],
    skipped: new Map(),
    servers: [],
    hooks: [],
    skills: [],
    indexSkill: false,
    tools: [],
    contracts: [],
    acceptances: [],
    shared: [],
  };
}
