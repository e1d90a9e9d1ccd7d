import type { Action, McpCall, ToolUse } from '../model/meaning/actions.js';
import type { Effect, Meaning, Rule } from '../model/rule.js';
import type { LockdownSetting } from '../model/protections.js';

export interface GuardRule extends Meaning, Pick<Rule, 'name' | 'reason' | 'harnesses'> {
  /** For an ask rule, the harnesses that also have it in a form of their own. */
  nativeIn?: string[];
  /** The file in which it is written, unless that is `checkrein.toml`. */
  source?: string;
}

/** All that the guard knows of a policy. */
export interface Rulebook {
  rules: GuardRule[];
  /** The rules that are on trial. A match is named in the answer, and stops nothing. */
  observed?: GuardRule[];
  /** Files and folders, from the project root, that hold the policy or keep the guard running. */
  protectedPaths: string[];
  /** The declared MCP servers. They tell where a server's name ends in a joined tool name. */
  servers: string[];
  /** Present when credentials are taken out of every tool's result. */
  mask?: MaskTerms;
  lockdown?: LockdownSetting[];
}

export interface MaskTerms {
  /** The names whose values are no secret. */
  except: string[];
  /** The variables that servers use, which hold a credential when their name or value says so. */
  variables: string[];
  /** The variables that contracts call secrets. */
  secrets: string[];
  /** The dotenv files of the project in which contracts look for those. */
  secretsFrom: string[];
}

export type ShellDialect = 'posix' | 'powershell';

/** Something that an agent is about to do with one of its tools. Paths may be relative. */
export type Call =
  | { kind: 'command'; script: string; dialect?: ShellDialect; folder?: string }
  | { kind: 'read' | 'edit'; path: string }
  /** It reads whatever lies below its path, or the files there whose names match `filter`. */
  | { kind: 'search'; path: string; filter?: string }
  /** A use of the agent's own fetch tool. */
  | { kind: 'fetch'; url: string }
  | McpCall
  | ToolUse;

export interface Match {
  rule: GuardRule;
  call: Call;
  action: Action;
}

/** Deny outranks ask, and then the earliest rule wins. */
export interface Verdict {
  effect: Effect;
  rule: GuardRule;
  /** Every match that has this effect. */
  matches: Match[];
}

/** What the guard tells one harness. */
export type Answer = Decision & {
  /** The names of the observed rules that match, when any does. */
  observed?: string[];
  /** By the name of each rule that matched, the part of the call that it is about. Holds no secret. */
  parts?: Record<string, string>;
};

type Decision =
  /** With `rule`, an ask rule matched and the harness's own form of it will prompt. */
  | { decision: 'pass'; rule?: string }
  /** Without `rule`, the call could not be understood. */
  | { decision: 'deny' | 'ask'; rule?: string; message: string };
