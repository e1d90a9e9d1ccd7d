import type { HarnessId } from '../model/harness-ids.js';
import type { Site } from '../model/meaning/actions.js';
import type { Answer, Call, Match, Rulebook } from './model.js';

export type Payload = Record<string, unknown>;

export interface HookRequest {
  calls: Call[];
  /** The agent's working folder, when the harness says. */
  cwd?: string;
  /** The user has switched the harness's prompts off. */
  skipsPrompts?: boolean;
}

export interface Situation {
  rulebook: Rulebook;
  site: Site;
  skipsPrompts?: boolean;
}

/** A call that has run, as a hook after it is told. */
export interface FinishedCall {
  /** All that the model is about to get of it: a text, or data that holds texts. */
  result: unknown;
  /** The tool's arguments. */
  input: unknown;
}

/** How the guard replaces a tool's result in one harness. */
export interface ResultAdapter {
  /** Undefined for a payload that holds no result. */
  read(payload: Payload): FinishedCall | undefined;
  /** What the hook prints, so that the model gets `result`, which has the shape that was read. */
  replace(result: unknown, payload: Payload): unknown;
}

/** How the guard talks with one harness. It is part of the vendored program, so it stays small. */
export interface GuardAdapter {
  id: HarnessId;
  /** Throws `Unjudgeable` for a payload that is malformed. An unknown tool makes no calls. */
  read(payload: Payload, rulebook: Rulebook): HookRequest;
  /** Whether the hook's "ask" would bring a prompt, and soften nothing. */
  canAsk(match: Match, situation: Situation): boolean;
  /** Whether the harness's own form of an ask rule is sure to prompt for this match. */
  promptsNatively?(match: Match, situation: Situation): boolean;
  /** What the hook prints. */
  reply(answer: Answer): string;
  /** Absent where no hook can replace a tool's result. */
  results?: ResultAdapter;
  /** The other harnesses that run this one's hooks, with payloads of their own. The first that fits counts. */
  guests?: HarnessId[];
  /** For a harness that also runs another's hooks. */
  guest?: {
    recognises(payload: Payload): boolean;
    /** Where its own hook is registered, which then gives the one verdict. */
    registration: string;
  };
}
