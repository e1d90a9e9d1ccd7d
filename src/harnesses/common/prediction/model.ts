import { posix } from 'node:path';
import type { Place } from '../../../files/documents/model.js';
import type { Site } from '../../../model/meaning/actions.js';
import type { SubjectKind, ToolName } from '../../../model/subject.js';
import type { NativeEffect } from '../rules/reading.js';
import type { HarnessFiles } from '../../config-file.js';

/** What a call of each kind holds. A path is absolute or from the project root, and never `~/`. */
interface CallFields {
  command: { script: string };
  read: { path: string };
  edit: { path: string };
  mcp: { server: string; tool: string };
  fetch: { url: string };
  tool: { name: ToolName };
}

/** A call to give a verdict on. */
export type PlainCall<K extends SubjectKind = SubjectKind> = {
  [Kind in K]: { kind: Kind } & CallFields[Kind];
}[K];

/** As `PerKind`, for calls. */
export type PerCall<Result> = { [K in SubjectKind]: (call: PlainCall<K>) => Result };

export function byCall<K extends SubjectKind, Result>(
  answers: PerCall<Result>,
  call: PlainCall<K>,
): Result {
  return answers[call.kind](call);
}

export interface PredictionSite extends Site {
  /** Absent outside a git repository. */
  gitRoot?: string;
}

/** The native rule that decides a call. An `allow` is given only where it can beat other rules. */
export interface Ruling {
  effect: NativeEffect;
  /** As the harness spells it or, for what is built in, a sentence. */
  spelling: string;
  /** Absent when the harness does this with no rule at all. */
  at?: Place;
  reason?: string;
}

export type Predict = PerCall<Ruling | undefined>;

/**
 * A model of how a harness judges calls by the project's shared files, for a user whose own
 * settings allow everything. The conformance suite holds it to the real agent.
 */
export type Predictor = (files: HarnessFiles, site: PredictionSite) => Predict;

/** A deny if there is one, else an ask, else an allow. A rule comes before what is built in. */
export function strictest(rulings: (Ruling | undefined)[]): Ruling | undefined {
  for (const effect of ['deny', 'ask', 'allow']) {
    const alike = rulings.filter((ruling) => ruling?.effect === effect);
    if (alike.length > 0) return alike.find((ruling) => ruling?.at) ?? alike[0];
  }
  return undefined;
}

/** The way from a folder down to an absolute path, or undefined when the path is not in it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const relative = posix.relative(folder, path);
  return relative === '..' || relative.startsWith('../') ? undefined : relative;
}
