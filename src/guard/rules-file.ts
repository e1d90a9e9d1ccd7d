import type { EveryField, Rule } from '../model/rule.js';
import type { Subject, SubjectKind } from '../model/subject.js';
import type { Payload } from './adapter.js';
import type { GuardRule, Rulebook } from './model.js';
import { isPayload } from './payload.js';

export const GUARD_FOLDER = '.checkrein';
export const GUARD_FILE = `${GUARD_FOLDER}/guard.mjs`;
export const RULES_FILE = `${GUARD_FOLDER}/rules.json`;

const VERSION = 1;

/** A rule as the file holds it. An earlier guard refuses an unknown kind, and ignores an unknown field. */
export function guardRule(
  { name, effect, subject, reason }: Rule,
  nativeIn?: string[],
): EveryField<GuardRule> {
  return { name, effect, subject, reason, nativeIn };
}

/** One rule a line, so that the file merges and reviews well. */
export function renderRulebook({ rules, protectedPaths, servers }: Rulebook): string {
  const list = (items: unknown[]): string =>
    items.length > 0
      ? `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : '[]';
  const fields = [
    `"version": ${VERSION}`,
    `"rules": ${list(rules)}`,
    `"protectedPaths": ${list(protectedPaths)}`,
    `"servers": ${list(servers)}`,
  ];
  return `{\n  ${fields.join(',\n  ')}\n}\n`;
}

/** Undefined for anything but a whole rules file of this version. */
export function parseRulebook(text: string): Rulebook | undefined {
  try {
    const value: unknown = JSON.parse(text.trimStart());
    return isRulebook(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isRulebook(value: unknown): value is Rulebook {
  return (
    isPayload(value) &&
    value.version === VERSION &&
    isListOf(value.rules, isRule) &&
    isTexts(value.protectedPaths) &&
    isTexts(value.servers)
  );
}

type FieldTests<Key extends PropertyKey> = Record<Key, (value: unknown) => boolean>;

const RULE_FIELDS: FieldTests<keyof GuardRule> = {
  name: isText,
  effect: (effect) => effect === 'deny' || effect === 'ask',
  subject: isSubject,
  reason: (reason) => reason === undefined || isText(reason),
  nativeIn: (harnesses) => harnesses === undefined || isTexts(harnesses),
};

const SUBJECT_FIELDS: { [K in SubjectKind]: FieldTests<Exclude<keyof Subject<K>, 'kind'>> } = {
  command: {
    words: (words) => isListOf(words, isTexts),
    exact: (exact) => typeof exact === 'boolean',
  },
  read: { patterns: isTexts },
  edit: { patterns: isTexts },
  mcp: { server: isText, tool: isText },
};

function isRule(rule: unknown): boolean {
  return isPayload(rule) && hasFields(rule, RULE_FIELDS);
}

function isSubject(subject: unknown): boolean {
  if (!isPayload(subject) || typeof subject.kind !== 'string') return false;
  const { kind } = subject;
  return (
    Object.hasOwn(SUBJECT_FIELDS, kind) && hasFields(subject, SUBJECT_FIELDS[kind as SubjectKind])
  );
}

function hasFields(value: Payload, tests: FieldTests<string>): boolean {
  for (const key in tests) if (!tests[key]?.(value[key])) return false;
  return true;
}

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}

function isTexts(value: unknown): boolean {
  return isListOf(value, isText);
}

function isText(value: unknown): boolean {
  return typeof value === 'string';
}
