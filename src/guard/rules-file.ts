import type { Rulebook } from './model.js';
import { isPayload } from './payload.js';

export const GUARD_FOLDER = '.checkrein';
export const GUARD_FILE = `${GUARD_FOLDER}/guard.mjs`;
export const RULES_FILE = `${GUARD_FOLDER}/rules.json`;

const VERSION = 1;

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

function isRule(rule: unknown): boolean {
  return (
    isPayload(rule) &&
    isText(rule.name) &&
    (rule.effect === 'deny' || rule.effect === 'ask') &&
    (rule.reason === undefined || isText(rule.reason)) &&
    (rule.nativeIn === undefined || isTexts(rule.nativeIn)) &&
    isSubject(rule.subject)
  );
}

function isSubject(subject: unknown): boolean {
  if (!isPayload(subject)) return false;
  if (subject.kind === 'mcp') return isText(subject.server) && isText(subject.tool);
  if (subject.kind === 'read' || subject.kind === 'edit') return isTexts(subject.patterns);
  return (
    subject.kind === 'command' &&
    isListOf(subject.words, isTexts) &&
    typeof subject.exact === 'boolean'
  );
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
