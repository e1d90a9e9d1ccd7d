import * as z from 'zod/mini';
import { listedNames } from '../../lib/text/wording.js';
import { mentions, readFields, type Form, type Values } from '../forms/fields.js';
import { filledList, FLAG, kind, oneOf, STRING, TABLES, TEXT, TEXTS } from '../forms/kinds.js';
import { defaultRuleName, type Subject } from '../../model/subject.js';
import type { Rule } from '../../model/rule.js';
import { itemSpots, placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import { commandSizeRefusal, patternRefusal, wordRefusal } from './subject-refusals.js';
import { misplacedSetting } from './top-level.js';

export const SUBJECT_KEYS = ['command', 'read', 'edit', 'mcp'] as const;
const PATTERNS = kind(filledList(STRING.schema), 'a list of one or more path patterns');

export const POLICY = {
  noun: 'The `policy` table',
  fields: { rules: { ...TABLES, description: 'The rules.', example: '[[policy.rules]]' } },
  misplaced: misplacedSetting,
} satisfies Form;

export const RULE = {
  noun: 'A rule',
  fields: {
    effect: {
      ...oneOf(['deny', 'ask']),
      required: true,
      description: 'Whether the agent is stopped, or must ask a person first.',
      example: 'effect = "deny"',
      explain: (value) => (value === 'allow' ? NO_ALLOW : undefined),
    },
    command: {
      ...kind(
        filledList(z.union([STRING.schema, filledList(STRING.schema)])),
        'a list of one or more words, in which a nested list gives alternatives',
      ),
      description: 'The leading words of a command. A nested list gives alternatives.',
      example: 'command = ["git", "push", "--force"]',
    },
    read: { ...PATTERNS, description: 'Paths not to be read.', example: 'read = [".env"]' },
    edit: { ...PATTERNS, description: 'Paths not to be changed.', example: 'edit = ["infra/"]' },
    mcp: {
      ...kind(
        z.string().check(z.regex(/^[\w.*-]+:[\w.*-]+$/)),
        'one string of the form `server:tool`, in letters, digits, `_`, `.`, `-` and `*`',
      ),
      description: 'MCP tools, as server:tool. Either side may hold *.',
      example: 'mcp = "github:delete_*"',
    },
    exact: {
      ...FLAG,
      description: 'Match the command only when no further word follows.',
      example: 'exact = true',
    },
    reason: {
      ...TEXT,
      description: 'Why. The agent is told this where its harness allows.',
      example: 'reason = "Force pushes rewrite shared history."',
    },
    id: { ...TEXT, description: 'Its name in findings.', example: 'id = "no-force-push"' },
    blocks: {
      ...TEXTS,
      description: 'Examples that the rule must stop.',
      example: 'blocks = ["git push origin main -f"]',
    },
    passes: {
      ...TEXTS,
      description: 'Examples that the rule must let through.',
      example: 'passes = ["git push --force-with-lease"]',
    },
  },
  misplaced: misplacedSetting,
} satisfies Form;

const NO_ALLOW = {
  message: 'A policy only tightens, so a rule cannot `allow`.',
  repair: "Use `deny` or `ask`, or move what you want to allow to the agent's own settings.",
};

type RuleValues = Values<typeof RULE.fields>;

/** The rules of a `[policy]` table. `form` is narrower than ours for Tuff's manifests. */
export function readRules(policy: SourceSpot, form: Form = RULE): Rule[] {
  if (!readFields(policy, POLICY)?.rules) return [];
  return readEach(itemSpots(within(policy, 'rules')), (spot) => readRule(spot, form));
}

function readRule(spot: SourceSpot, form: Form): Rule | undefined {
  const values: RuleValues | undefined = readFields(spot, form);
  if (!values) return undefined;

  requireOneSubject(spot, form);
  const [subject] = readSubjects(spot, values);
  const { effect, id, reason, blocks = [], passes = [] } = values;
  if (!effect || !subject) return undefined;

  if (values.exact && subject.kind !== 'command') {
    refuse(within(spot, 'exact'), {
      message: '`exact` applies only to a `command` rule.',
      repair: 'Remove it.',
    });
  }
  const name = id ?? defaultRuleName(effect, subject);
  return {
    name,
    effect,
    subject,
    ...(reason && { reason }),
    blocks,
    passes,
    origin: placeOf(spot),
  };
}

function requireOneSubject(spot: SourceSpot, form: Form): void {
  const stated = SUBJECT_KEYS.filter((key) => within(spot, key).value !== undefined);
  const second = stated[1];

  if (second) {
    refuse(within(spot, second), {
      message: `A rule has exactly one subject, and this one has ${listedNames(stated, 'and')}.`,
      repair: 'Split it into one `[[policy.rules]]` table for each.',
    });
  } else if (stated.length === 0 && !SUBJECT_KEYS.some((key) => mentions(spot, form, key))) {
    refuse(spot, {
      message: 'This rule has no subject, so it is about nothing.',
      repair: `Add one of ${listedNames(SUBJECT_KEYS, 'or')}, as in \`${RULE.fields.command.example}\`.`,
    });
  }
}

function readSubjects(spot: SourceSpot, values: RuleValues): Subject[] {
  const subjects: Subject[] = [];

  if (values.command) {
    const words = readWords(within(spot, 'command'), values.command);
    subjects.push({ kind: 'command', words, exact: values.exact ?? false });
  }
  for (const access of ['read', 'edit'] as const) {
    const patterns = values[access];
    patterns?.forEach((pattern, at) => refuse(within(spot, access, at), patternRefusal(pattern)));
    if (patterns) subjects.push({ kind: access, patterns: [...new Set(patterns)] });
  }
  if (values.mcp) {
    const [server = '', tool = ''] = values.mcp.split(':');
    subjects.push({ kind: 'mcp', server, tool });
  }
  return subjects;
}

function readWords(spot: SourceSpot, command: (string | string[])[]): string[][] {
  const words = command.map((word) => [...new Set([word].flat())]);

  words.forEach((alternatives, at) => {
    refuse(within(spot, at), alternatives.map(wordRefusal).find(Boolean));
  });
  refuse(spot, commandSizeRefusal(words));
  return words;
}
