import { scopeKey, scopesOf } from '../../model/meaning/scopes.js';
import { SELECTORS, type Acceptance, type Policy } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Weakening } from './weakenings.js';

const FOR_EVER = 'never';

/** The acceptances of `after` that cover a finding, or a day, that none of `before` did. */
export function newAcceptances(before: Policy, after: Policy): Weakening[] {
  if (after.acceptances.length === 0) return [];

  // Days sort as text, and all of them before the word for no end.
  const ends = new Map<string, string>();
  for (const acceptance of before.acceptances) {
    const key = JSON.stringify(selection(acceptance));
    ends.set(key, latest([ends.get(key), acceptance.until ?? FOR_EVER]));
  }
  const formerName = formerRuleNames(before.rules, after.rules);

  return after.acceptances.flatMap((acceptance): Weakening[] => {
    const { rule, until = FOR_EVER, origin } = acceptance;
    const asBefore = { ...acceptance, rule: rule && (formerName.get(rule) ?? rule) };
    const end = latest(widenings(selection(asBefore)).map((key) => ends.get(JSON.stringify(key))));
    if (end >= until) return [];

    const { harness, server, hook } = acceptance;
    const lasting = until === FOR_EVER ? 'with no end date' : `until ${until}`;
    const message = end
      ? `An \`[[accept]]\` that ended on ${end} was extended: it now excuses ${accepted(acceptance)} ${lasting}.`
      : `A new \`[[accept]]\` excuses ${accepted(acceptance)} ${lasting}, so that finding no longer fails.`;
    const undo = end ? 'restore its `until`' : 'remove this `[[accept]]`';
    return [{ harness, rule, server, hook, at: origin, message, undo }];
  });
}

type Selection = (string | undefined)[];

function selection(acceptance: Acceptance): Selection {
  return [acceptance.check, ...SELECTORS.map((selector) => acceptance[selector])];
}

/** The selection itself, and all that have only some of its selectors. */
function widenings([check, ...selectors]: Selection): Selection[] {
  return selectors.reduce<Selection[]>(
    (starts, value) =>
      starts.flatMap((start) => [...new Set([value, undefined])].map((next) => [...start, next])),
    [[check]],
  );
}

function latest(days: (string | undefined)[]): string {
  return days.reduce<string>((last, day = '') => (day > last ? day : last), '');
}

/** For each renamed rule, its name in `before`. Its acceptances had to be renamed with it. */
function formerRuleNames(before: Rule[], after: Rule[]): Map<string, string> {
  const meaning = (rule: Rule): string =>
    [rule.effect, ...scopesOf(rule).map(scopeKey).sort()].join('\n');
  const absentFrom = (rules: Rule[], others: Rule[]): Rule[] => {
    const names = new Set(others.map(({ name }) => name));
    return rules.filter(({ name }) => !names.has(name));
  };

  const former = new Map(absentFrom(before, after).map((rule) => [meaning(rule), rule.name]));
  return new Map(
    absentFrom(after, before).map((rule) => [rule.name, former.get(meaning(rule)) ?? rule.name]),
  );
}

function accepted(acceptance: Acceptance): string {
  const selected = SELECTORS.filter((selector) => acceptance[selector] !== undefined).map(
    (selector) => `the ${selector === 'harness' ? 'agent' : selector} \`${acceptance[selector]}\``,
  );
  return `\`${acceptance.check}\` for ${selected.join(' and ')}`;
}
