import type { Place } from '../files/documents/model.js';
import type { HarnessId } from './harness-ids.js';
import type { Support } from './level.js';
import type { Subject, SubjectKind, SubjectModifier } from './subject.js';

export type Effect = 'deny' | 'ask';

export interface Rule {
  /** Its `id`, or else the default name. Unique in a policy. */
  name: string;
  effect: Effect;
  subject: Subject;
  reason?: string;
  blocks: string[];
  passes: string[];
  /** Only in another tool's source: the harnesses that it is installed in. */
  harnesses?: HarnessId[];
  /** Likewise: where that tool enforces it by means of its own, or has left it out by agreement. */
  settled?: Partial<Record<HarnessId, Support>>;
  origin: Place;
}

/** The fields that describe a rule, and change nothing about the calls that it stops. */
type Remark = 'name' | 'reason' | 'blocks' | 'passes' | 'origin';

/** The fields that say which harnesses get a rule. The compiler acts on them for every harness. */
type Audience = 'harnesses' | 'settled';

/** What a rule stops. Every field of a rule is part of that, unless it is listed above. */
export type Meaning = Omit<Rule, Remark | Audience>;

/**
 * A field of a rule or of its subject that changes which calls it stops. Adding one breaks each
 * `Record<Modifier, …>` until that answers it.
 */
// oxlint-disable-next-line typescript/no-redundant-type-constituents -- empty until a subject gains a field
export type Modifier = Exclude<keyof Meaning | SubjectModifier, 'effect' | 'subject'>;

const IS_STATED: Record<Modifier, (rule: Meaning) => boolean> = {};
const MODIFIERS = Object.entries(IS_STATED) as [Modifier, (rule: Meaning) => boolean][];

/** What `answers` says about each modifier that this rule states. */
export function modifierAnswers<Answer>(
  answers: Record<Modifier, Answer>,
  rule: Meaning,
): Answer[] {
  return MODIFIERS.flatMap(([modifier, isStated]) => (isStated(rule) ? [answers[modifier]] : []));
}

/** Requires the optional fields too, so that whoever builds one cannot forget a field that is added. */
export type EveryField<Fields> = Fields & Record<keyof Fields, unknown>;

/** A rule that is known to be of one kind. */
export type OfKind<R extends Meaning, K extends SubjectKind> = R & { subject: Subject<K> };

export function rulesOfKind<R extends Meaning, K extends SubjectKind>(
  rules: readonly R[],
  kind: K,
): OfKind<R, K>[] {
  return rules.filter((rule): rule is OfKind<R, K> => rule.subject.kind === kind);
}
