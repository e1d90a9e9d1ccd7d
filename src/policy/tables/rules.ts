import * as z from 'zod/mini';
import { valueAt } from '../../files/documents/value.js';
import { listedNames } from '../../lib/text/wording.js';
import type { EveryField, Meaning, Rule } from '../../model/rule.js';
import {
  defaultRuleName,
  type PathKind,
  type Subject,
  type SubjectKind,
} from '../../model/subject.js';
import { mentions, readFields, type Form, type Values } from '../forms/fields.js';
import { itemSpots, placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import {
  filledList,
  FLAG,
  oneOf,
  STRING,
  TABLES,
  TEXT,
  TEXTS,
  valueType,
} from '../forms/value-types.js';
import { commandSizeRefusal, patternRefusal, wordRefusal } from './subject-refusals.js';
import { misplacedSetting } from './top-level.js';

const PATTERNS = valueType(filledList(STRING.schema), 'a list of one or more path patterns');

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
      ...valueType(
        filledList(z.union([STRING.schema, filledList(STRING.schema)])),
        'a list of one or more words, in which a nested list gives alternatives',
      ),
      description: 'The leading words of a command. A nested list gives alternatives.',
      example: 'command = ["git", "push", "--force"]',
    },
    read: { ...PATTERNS, description: 'Paths not to be read.', example: 'read = [".env"]' },
    edit: { ...PATTERNS, description: 'Paths not to be changed.', example: 'edit = ["infra/"]' },
    mcp: {
      ...valueType(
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

/** Each gives its subject, when the rule has a valid value for that key. */
const SUBJECT_READERS: {
  [K in SubjectKind]: (spot: SourceSpot, values: RuleValues) => EveryField<Subject<K>> | undefined;
} = {
  command: (spot, { command, exact = false }) =>
    command && { kind: 'command', words: readWords(spot, command), exact },
  read: (spot, { read }) => read && { kind: 'read', patterns: readPatterns(spot, 'read', read) },
  edit: (spot, { edit }) => edit && { kind: 'edit', patterns: readPatterns(spot, 'edit', edit) },
  mcp(_spot, { mcp }) {
    const [server, tool = ''] = mcp?.split(':') ?? [];
    return server === undefined ? undefined : { kind: 'mcp', server, tool };
  },
};

export const SUBJECT_KEYS = Object.keys(SUBJECT_READERS) as SubjectKind[];

/** The rules of a `[policy]` table. `form` is narrower than ours for Tuff's manifests. */
export function readRules(policy: SourceSpot, form: Form = RULE): Rule[] {
  if (!readFields(policy, POLICY)?.rules) return [];
  return readEach(itemSpots(within(policy, 'rules')), (spot) => readRule(spot, form));
}

function readRule(spot: SourceSpot, form: Form): Rule | undefined {
  const values: RuleValues | undefined = readFields(spot, form);
  if (!values) return undefined;

  requireOneSubject(spot, form);
  const [subject] = SUBJECT_KEYS.flatMap((key) => SUBJECT_READERS[key](spot, values) ?? []);
  const { effect, id, reason, blocks = [], passes = [] } = values;
  if (!effect || !subject) return undefined;

  if (values.exact && subject.kind !== 'command') {
    refuse(within(spot, 'exact'), {
      message: '`exact` applies only to a `command` rule.',
      repair: 'Remove it.',
    });
  }
  const meaning: EveryField<Meaning> = { effect, subject };
  const name = id ?? defaultRuleName(effect, subject);
  return { name, ...meaning, reason, blocks, passes, origin: placeOf(spot) };
}

function requireOneSubject(spot: SourceSpot, form: Form): void {
  const stated = SUBJECT_KEYS.filter((key) => valueAt(spot.value, [key]) !== undefined);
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

function readWords(spot: SourceSpot, command: (string | string[])[]): string[][] {
  const words = command.map((word) => (typeof word === 'string' ? [word] : [...new Set(word)]));
  words.forEach((choices, at) =>
    refuse(spot, choices.map(wordRefusal).find(Boolean), 'command', at),
  );
  refuse(spot, commandSizeRefusal(words), 'command');
  return words;
}

function readPatterns(spot: SourceSpot, key: PathKind, patterns: string[]): string[] {
  patterns.forEach((pattern, at) => refuse(spot, patternRefusal(pattern), key, at));
  return [...new Set(patterns)];
}
