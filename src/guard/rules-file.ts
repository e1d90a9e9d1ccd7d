import { attempt } from '../lib/attempt.js';
import { modifiersOf, type EveryField, type Rule } from '../model/rule.js';
import { TOOL_NAMES, type Subject, type SubjectKind } from '../model/subject.js';
import type { Payload } from './adapter.js';
import type { GuardRule, MaskTerms, Rulebook } from './model.js';
import { isPayload } from './payload.js';

export const GUARD_FOLDER = '.checkrein';
export const GUARD_FILE = `${GUARD_FOLDER}/guard.mjs`;
export const RULES_FILE = `${GUARD_FOLDER}/rules.json`;

/**
 * A guard refuses every call when the file has a version that it does not know, whereas that of
 * release 1.0.0 would overlook a new field. So the file has the lowest version that says it all.
 */
const VERSIONS: unknown[] = [1, 2];
const FIRST_KINDS: SubjectKind[] = ['command', 'read', 'edit', 'mcp'];

function versionOf({ rules, observed = [], mask, lockdown }: Rulebook): number {
  const isOfFirstVersion = (rule: GuardRule): boolean =>
    FIRST_KINDS.includes(rule.subject.kind) && !rule.harnesses && modifiersOf(rule).length === 0;
  return observed.length === 0 && !mask && !lockdown && rules.every(isOfFirstVersion) ? 1 : 2;
}

/** A rule as the file holds it. */
export function guardRule(
  { name, effect, subject, reason, harnesses }: Rule,
  nativeIn?: string[],
  source?: string,
): EveryField<GuardRule> {
  return { name, effect, subject, reason, harnesses, nativeIn, source };
}

/** One rule a line, so that the file merges and reviews well. */
export function renderRulebook(rulebook: Rulebook): string {
  const { rules, observed = [], protectedPaths, servers, mask, lockdown } = rulebook;
  const list = (items: unknown[]): string =>
    items.length > 0
      ? `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : '[]';
  const fields = [
    `"version": ${versionOf(rulebook)}`,
    `"rules": ${list(rules)}`,
    ...(observed.length > 0 ? [`"observed": ${list(observed)}`] : []),
    `"protectedPaths": ${list(protectedPaths)}`,
    `"servers": ${list(servers)}`,
    ...(mask ? [`"mask": ${JSON.stringify(mask)}`] : []),
    ...(lockdown ? [`"lockdown": ${list(lockdown)}`] : []),
  ];
  return `{\n  ${fields.join(',\n  ')}\n}\n`;
}

/** Undefined for anything but a whole rules file of a known version. */
export function parseRulebook(text: string): Rulebook | undefined {
  const value = attempt((): unknown => JSON.parse(text.trimStart()));
  return isRulebook(value) ? value : undefined;
}

function isRulebook(value: unknown): value is Rulebook {
  return (
    isPayload(value) &&
    VERSIONS.includes(value.version) &&
    isListOf(value.rules, isRule) &&
    isListOf(value.observed ?? [], isRule) &&
    isTexts(value.protectedPaths) &&
    isTexts(value.servers) &&
    optional(isMask)(value.mask) &&
    optional(isTexts)(value.lockdown)
  );
}

type FieldTest = (value: unknown) => boolean;
type FieldTests<Key extends PropertyKey> = Record<Key, FieldTest>;

function optional(test: FieldTest): FieldTest {
  return (value) => value === undefined || test(value);
}

const isWords: FieldTest = (words) => Array.isArray(words) && words.every(isTexts);
const isSwitch = optional((value) => value === true);

const RULE_FIELDS: FieldTests<keyof GuardRule> = {
  name: isText,
  effect: (effect) => effect === 'deny' || effect === 'ask',
  subject: isSubject,
  reason: optional(isText),
  harnesses: optional(isTexts),
  nativeIn: optional(isTexts),
  source: optional(isText),
};

const PATH_FIELDS = { patterns: isTexts, except: optional(isTexts), outside: isSwitch };

const SUBJECT_FIELDS: { [K in SubjectKind]: FieldTests<Exclude<keyof Subject<K>, 'kind'>> } = {
  command: {
    words: isWords,
    exact: (exact) => typeof exact === 'boolean',
    variables: optional(isWords),
    fedBy: optional((sources) => isListOf(sources, isWords)),
    containing: optional(isTexts),
    except: optional(isWords),
  },
  read: PATH_FIELDS,
  edit: { ...PATH_FIELDS, deleting: isSwitch },
  mcp: { server: isText, tool: isText, except: optional(isTexts) },
  fetch: { hosts: isTexts, except: optional(isTexts) },
  tool: { name: (name) => TOOL_NAMES.some((known) => known === name) },
};

const MASK_FIELDS: FieldTests<keyof MaskTerms> = {
  except: isTexts,
  variables: isTexts,
  secrets: isTexts,
  secretsFrom: isTexts,
};

function isMask(mask: unknown): boolean {
  return isPayload(mask) && hasFields(mask, MASK_FIELDS);
}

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
  return Array.isArray(value) && value.every(isText);
}

function isText(value: unknown): boolean {
  return typeof value === 'string';
}
