import type { Place } from '../files/documents/model.js';
import type { HarnessId } from './harness-ids.js';
import type { Support } from './level.js';
import type { Subject, SubjectModifier } from './subject.js';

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

/**
 * A field that changes which calls a rule stops, beyond its effect and subject. Every field is one
 * unless it is listed above, so adding one breaks each `Record<Modifier, …>` until that answers it.
 */
export type Modifier = Exclude<
  // oxlint-disable-next-line typescript/no-redundant-type-constituents -- empty until a subject gains a field
  keyof Rule | SubjectModifier,
  'effect' | 'subject' | Remark | Audience
>;

const IS_STATED: Record<Modifier, (rule: Rule) => boolean> = {};
const MODIFIERS = Object.entries(IS_STATED) as [Modifier, (rule: Rule) => boolean][];

/** What `answers` says about each modifier that this rule states. */
export function modifierAnswers<Answer>(answers: Record<Modifier, Answer>, rule: Rule): Answer[] {
  return MODIFIERS.flatMap(([modifier, isStated]) => (isStated(rule) ? [answers[modifier]] : []));
}
