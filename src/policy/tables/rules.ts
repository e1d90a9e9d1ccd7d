import * as z from 'zod/mini';
import { valueAt } from '../../files/documents/value.js';
import { listedNames } from '../../lib/text/wording.js';
import type { EveryField, Meaning, Rule } from '../../model/rule.js';
import { defaultRuleName, TOOL_NAMES, type SubjectKind } from '../../model/subject.js';
import { mentions, readFields, type Form, type Values } from '../forms/fields.js';
import { itemSpots, placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import {
  filledList,
  FLAG,
  HARNESS_LIST,
  harnessIds,
  oneOf,
  STRING,
  TABLES,
  TEXT,
  TEXTS,
  valueType,
} from '../forms/value-types.js';
import { MCP_PATTERN, SUBJECT_READERS } from './subjects.js';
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
      description:
        'The leading words of a command. A nested list gives alternatives, * is any text in one word, | joins two commands, and NAME=value sets a variable.',
      example: 'command = ["git", "push", "--force"]',
    },
    read: { ...PATTERNS, description: 'Paths not to be read.', example: 'read = [".env"]' },
    edit: { ...PATTERNS, description: 'Paths not to be changed.', example: 'edit = ["infra/"]' },
    mcp: {
      ...valueType(
        z.string().check(z.regex(MCP_PATTERN)),
        'one string of the form `server:tool`, in letters, digits, `_`, `.`, `-` and `*`',
      ),
      description: 'MCP tools, as server:tool. Either side may hold *.',
      example: 'mcp = "github:delete_*"',
    },
    fetch: {
      ...valueType(filledList(STRING.schema), 'a list of one or more hosts'),
      description: "Hosts not to be reached by the agent's fetch tool, curl, wget and their kind.",
      example: 'fetch = ["*.example.com"]',
    },
    tool: {
      ...oneOf(TOOL_NAMES),
      description: 'A built-in tool, by a name that holds for every agent.',
      example: 'tool = "web_search"',
    },
    except: {
      ...valueType(
        z.array(z.union([STRING.schema, filledList(STRING.schema)])),
        'a list of patterns or, for a command, of lists of words',
      ),
      description:
        'What the rule leaves out: patterns of the kind that it matches or, for a command, lists of words that are there too.',
      example: 'except = [".env.example"]',
    },
    containing: {
      ...valueType(filledList(STRING.schema), 'a list of one or more phrases'),
      description: 'Match the command only when an argument or its input holds one of these.',
      example: 'containing = ["drop table"]',
    },
    outside: {
      ...FLAG,
      description: 'Match a path only beyond the project and the temporary folder.',
      example: 'outside = true',
    },
    deleting: {
      ...FLAG,
      description: 'Match an edit only when it is a recursive deletion.',
      example: 'deleting = true',
    },
    exact: {
      ...FLAG,
      description: 'Match the command only when no further word follows.',
      example: 'exact = true',
    },
    harnesses: {
      ...HARNESS_LIST,
      description: 'The listed agents that get the rule. By default, all.',
      example: 'harnesses = ["claude"]',
    },
    reason: {
      ...TEXT,
      description: 'Why the rule exists. The model is told this, where its agent allows.',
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
  message: 'A policy only adds restrictions, so a rule cannot `allow`.',
  repair: "Use `deny` or `ask`, or move what you want to allow to the agent's own settings.",
};

export type RuleValues = Values<typeof RULE.fields>;

export const SUBJECT_KEYS = Object.keys(SUBJECT_READERS) as SubjectKind[];

/** The keys that go with some kinds of subject only. */
const QUALIFIERS: [key: keyof RuleValues, kinds: SubjectKind[]][] = [
  ['exact', ['command']],
  ['containing', ['command']],
  ['outside', ['read', 'edit']],
  ['deleting', ['edit']],
  ['except', ['command', 'read', 'edit', 'mcp', 'fetch']],
];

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

  for (const [key, kinds] of QUALIFIERS) {
    if (!values[key] || kinds.includes(subject.kind)) continue;
    const article = kinds[0] === 'edit' ? 'an' : 'a';
    refuse(within(spot, key), {
      message: `\`${key}\` applies only to ${article} ${listedNames(kinds, 'or')} rule.`,
      repair: 'Remove it.',
    });
  }
  const meaning: EveryField<Meaning> = { effect, subject };
  const name = id ?? defaultRuleName(effect, subject);
  const harnesses = values.harnesses && harnessIds(values.harnesses);
  return { name, ...meaning, reason, blocks, passes, harnesses, origin: placeOf(spot) };
}

function requireOneSubject(spot: SourceSpot, form: Form): void {
  const stated = SUBJECT_KEYS.filter((key) => valueAt(spot.value, [key]) !== undefined);
  const second = stated[1];

  if (second) {
    refuse(within(spot, second), {
      message: `A rule is about one kind of call, and this one has ${listedNames(stated, 'and')}.`,
      repair: 'Split it into one `[[policy.rules]]` table for each.',
    });
  } else if (stated.length === 0 && !SUBJECT_KEYS.some((key) => mentions(spot, form, key))) {
    refuse(spot, {
      message: 'This rule does not say what it applies to.',
      repair: `Add one of ${listedNames(SUBJECT_KEYS, 'or')}, as in \`${RULE.fields.command.example}\`.`,
    });
  }
}
