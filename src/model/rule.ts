import type { Place } from '../files/documents/model.js';
import { rememberedFor } from '../lib/collections/remembered.js';
import type { HarnessId } from './harness-ids.js';
import type { Support } from './level.js';
import { isAbsolutePattern } from './path-pattern.js';
import type { PresetName } from './preset.js';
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
  /** The preset that it comes from. */
  preset?: PresetName;
  /** Its `|` or its assignment is a plain word, as in the release that last synced it. */
  isLiteral?: boolean;
  /** Absent when every listed harness gets it. */
  harnesses?: HarnessId[];
  /** Only in another tool's source: where that tool enforces it itself, or has left it out by agreement. */
  settled?: Partial<Record<HarnessId, Support>>;
  origin: Place;
}

/** The fields that describe a rule, and change nothing about the calls that it stops. */
type Remark = 'name' | 'reason' | 'blocks' | 'passes' | 'preset' | 'isLiteral' | 'origin';

/** The fields that say which harnesses get a rule. The compiler acts on them for every harness. */
type Audience = 'harnesses' | 'settled';

/** For a rule, and likewise for a server or a hook. */
export function isForHarness({ harnesses }: Pick<Rule, 'harnesses'>, harness: HarnessId): boolean {
  return harnesses?.includes(harness) ?? true;
}

export function isAsStrict(rule: Pick<Rule, 'effect'>, effect: Effect): boolean {
  return rule.effect === 'deny' || effect === 'ask';
}

/** What a rule stops. Every field of a rule is part of that, unless it is listed above. */
export type Meaning = Omit<Rule, Remark | Audience>;

/**
 * A field of a rule or of its subject that changes which calls it stops. Adding one breaks each
 * `Record<Modifier, …>` until that answers it.
 */
export type Modifier = Exclude<keyof Meaning | SubjectModifier, 'effect' | 'subject'> | Spelling;

/** These hide inside a string, and count as modifiers so that no harness takes them literally. */
type Spelling = 'wildcard' | 'absolute';

function hasField(field: SubjectModifier): (subject: Subject) => boolean {
  return (subject) => (subject as Partial<Record<SubjectModifier, unknown>>)[field] !== undefined;
}

const IS_STATED: Record<Modifier, (subject: Subject) => boolean> = {
  wildcard: (subject) =>
    subject.kind === 'command' && subject.words.some((choices) => choices.some(hasWildcard)),
  variables: hasField('variables'),
  fedBy: hasField('fedBy'),
  containing: hasField('containing'),
  absolute: (subject) => 'patterns' in subject && subject.patterns.some(isAbsolutePattern),
  outside: hasField('outside'),
  deleting: hasField('deleting'),
  except: hasField('except'),
};
const MODIFIERS = Object.keys(IS_STATED) as Modifier[];

export function hasWildcard(word: string): boolean {
  return word.includes('*');
}

const statedIn = rememberedFor((subject: Subject) =>
  MODIFIERS.filter((modifier) => IS_STATED[modifier](subject)),
);

export function modifiersOf({ subject }: Meaning): Modifier[] {
  return statedIn(subject);
}

/** What `answers` says about each modifier that this rule states. */
export function modifierAnswers<Answer>(
  answers: Record<Modifier, Answer>,
  rule: Meaning,
): Answer[] {
  return modifiersOf(rule).map((modifier) => answers[modifier]);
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
