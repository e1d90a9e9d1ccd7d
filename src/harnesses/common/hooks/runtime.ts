import type { Place } from '../../../files/documents/model.js';
import type { Value } from '../../../files/documents/value.js';
import type { HarnessFiles } from '../../config-file.js';
import type { AuditContext, Flaw } from '../audit/model.js';
import type { ValueShape } from '../validation.js';
import type { ToolMatching } from './matchers.js';
import type { ListedHook } from './reading.js';

/** How a harness finds, starts and hears a hook. The audit holds every hook to it. */
export interface HookRuntime {
  /** The events whose hooks decide whether a call runs. */
  gates: string[];
  /** The hooks that it loads from files in which checkrein keeps none. */
  otherHooks?(context: AuditContext): ListedHook[];
  /** What an item of an event's list must look like, or else it is skipped. */
  entry?: ValueShape;
  /** How a `matcher` selects tools. Nothing for an event that is about no tool. */
  matching?(event: string): ToolMatching | undefined;
  /** It takes the event names of other harnesses too. */
  translatesEvents?: boolean;

  /** The variables of its own that a hook gets, the project's folder first. */
  variables: string[];
  /** It quotes their values itself, as it pastes them into the command. */
  quotesVariables?: boolean;
  /** The project's settings that reach a hook's environment. */
  environment?(context: AuditContext): HookVariable[];
  /** It starts a hook with bash, where others take `sh`. */
  startsBash?: boolean;
  /** When a hook of this event starts outside the project's root. Nothing if it never does. */
  strays?(event: string, files: HarnessFiles): string | undefined;
  /** What leads to the project's root in a command, where a relative path does not. */
  root?: (prefix: string) => string;

  timeout: { keys: string[]; unit: 'seconds' | 'milliseconds' };
  /** Whether a gate's handler that exits with this status stops the call. */
  refuses(status: number, handler: Value): boolean;
  /** `async` keeps a handler's answer from counting. */
  hasAsync?: boolean;
  /** What only this harness has against a handler. */
  handlerFlaws?(handler: Value, at: Place, event: string): Flaw[];
}

export interface HookVariable {
  name: string;
  value: string;
  at: Place;
}

export const IN_SECONDS: HookRuntime['timeout'] = { keys: ['timeout'], unit: 'seconds' };
