import * as z from 'zod/mini';
import { listedNames } from '../../lib/text/wording.js';
import { CHECK_IDS } from '../../model/check-ids.js';
import { SELECTORS, type Acceptance } from '../../model/policy.js';
import { mentions, readFields, type Form } from '../forms/fields.js';
import { placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import {
  filledList,
  HARNESS_NAME,
  harnessIds,
  oneOf,
  TEXT,
  valueType,
} from '../forms/value-types.js';
import { withSlashes } from '../paths.js';
import { misplacedSetting } from './top-level.js';

const NEVER_ACCEPTED = {
  message:
    'A `policy-*` check guards the policy itself, so the policy cannot accept it. Nor can it accept `access-widened`.',
  repair: 'Remove this `[[accept]]`, and repair what the check reports.',
};

const guardsPolicy = (check: unknown): boolean =>
  typeof check === 'string' && (check.startsWith('policy-') || check === 'access-widened');

/** A TOML date prints the day as it was written, whatever its offset. */
const dayOf = (date: Date | string): string =>
  typeof date === 'string' ? date : date.toISOString().slice(0, 10);

export const DAY = z.iso.date();

export const ACCEPT = {
  noun: 'An exception',
  fields: {
    check: {
      ...oneOf(CHECK_IDS.filter((id) => !guardsPolicy(id))),
      expects: 'the id of a check',
      required: true,
      description: 'The check whose finding becomes a notice.',
      example: 'check = "rule-unenforced"',
      explain: (value) => (guardsPolicy(value) ? NEVER_ACCEPTED : undefined),
    },
    harness: {
      ...HARNESS_NAME,
      description: 'Only for this agent.',
      example: 'harness = "cursor"',
    },
    rule: { ...TEXT, description: 'Only for this rule.', example: 'rule = "no-force-push"' },
    rules: {
      ...valueType(filledList(TEXT.schema), 'a list of one or more rules'),
      description: 'Only for these rules.',
      example: 'rules = ["no-force-push", "no-env"]',
    },
    server: { ...TEXT, description: 'Only for this server.', example: 'server = "github"' },
    hook: { ...TEXT, description: 'Only for this hook.', example: 'hook = "welcome"' },
    file: { ...TEXT, description: 'Only in this file.', example: 'file = ".mcp.json"' },
    reason: {
      ...TEXT,
      required: true,
      description: 'Why this is acceptable, for the reviewer.',
      example: 'reason = "Branch protection covers it."',
    },
    until: {
      ...valueType(
        z.pipe(z.pipe(z.union([z.date(), z.string()]), z.transform(dayOf)), DAY),
        'a date, as year-month-day',
      ),
      description: 'The last day on which it holds.',
      example: 'until = 2027-06-30',
    },
  },
  misplaced: misplacedSetting,
} satisfies Form;

/** An entry that lists `rules` stands for one acceptance of each. */
export function readAcceptance(spot: SourceSpot): Acceptance[] | undefined {
  const values = readFields(spot, ACCEPT);
  if (!values) return undefined;

  if (![...SELECTORS, 'rules' as const].some((key) => mentions(spot, ACCEPT, key))) {
    refuse(spot, {
      message: 'An `[[accept]]` must say which findings it is for.',
      repair: `Add ${listedNames(SELECTORS, 'or')}, as in \`${ACCEPT.fields.rule.example}\`.`,
    });
  }

  const { check, reason, harness: named, rules, ...selectors } = values;
  if (!check || !reason) return undefined;

  const [harness] = harnessIds(named ? [named] : []);
  if (selectors.file) selectors.file = withSlashes(selectors.file).replace(/^\.\//, '');
  const whole = { check, ...(harness && { harness }), ...selectors, reason, origin: placeOf(spot) };
  const listed = (rules ?? []).map((rule, at) => ({
    ...whole,
    rule,
    origin: placeOf(within(spot, 'rules', at)),
  }));
  return rules && whole.rule === undefined ? listed : [whole, ...listed];
}
