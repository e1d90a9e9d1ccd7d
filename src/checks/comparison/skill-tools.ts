import { toolAndContent } from '../../harnesses/common/rules/native-subject.js';
import { HARNESS } from '../../harnesses/registry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { coversWords } from '../../lib/matching/wildcard.js';
import { someOf } from '../../lib/text/wording.js';
import type { Policy } from '../../model/policy.js';
import { skillFileOf } from '../../model/skill.js';
import { preapprovals, restrictions, type Preapproval } from '../../policy/skills/grants.js';
import type { Weakening } from './weakenings.js';

type Grant = Preapproval['grants'][number];

/** Past this many patterns in one skill only an equal one counts, so time stays linear. */
const MOST_PATTERNS = 100;

/** Skills that let agents skip a prompt which they did not before. */
export function newPreapprovals(before: Policy, after: Policy): Weakening[] {
  const keyOf = ({ harness, skill }: Preapproval): string => `${harness.id} ${skill.name}`;
  const former = groupBy(preapprovals(before), keyOf);

  return preapprovals(after).flatMap((preapproval): Weakening[] => {
    const { skill, harness, grants } = preapproval;
    const earlier = former.get(keyOf(preapproval))?.[0].grants ?? [];
    const rules = new Set(earlier.map(({ rule }) => rule));
    const patterns = earlier.slice(0, MOST_PATTERNS);
    const added = grants.filter(
      (grant) => !rules.has(grant.rule) && !patterns.some((wide) => covers(wide, grant)),
    );

    const [first] = added;
    if (!first) return [];
    return [
      {
        harness: harness.id,
        at: first.setting.at,
        message: `The skill \`${skill.name}\` now lets ${harness.name} use ${someOf(added.map(({ rule }) => rule))} without asking.`,
        undo: 'take that out of the skill',
      },
    ];
  });
}

function covers({ rule, setting: wide }: Grant, narrow: Grant): boolean {
  const { family, server, pattern = '*' } = narrow.setting;
  if (family !== 'shell' && family !== 'mcp') return narrow.rule.startsWith(`${rule}(`);
  if (wide.family !== family || wide.server !== server) return false;

  const widest = (wide.pattern ?? '*').replace(/:\*$/, ' *');
  // `?` is no wildcard in these.
  const text = pattern.replace(/:\*$/, ' *');
  return !widest.includes('?') && coversWords(widest, text);
}

/** Skills that no longer take a tool away. One that is gone cannot be used, and so allows nothing. */
export function liftedRestrictions(before: Policy, after: Policy): Weakening[] {
  const former = new Map(before.skills.map((skill) => [skill.name, skill]));
  const harnesses = after.harnesses.filter((id) => before.harnesses.includes(id));

  return after.skills.flatMap((skill) =>
    harnesses.flatMap((id): Weakening[] => {
      const earlier = former.get(skill.name);
      const kept = new Set(restrictions(skill, HARNESS[id]));
      const lifted = (earlier ? restrictions(earlier, HARNESS[id]) : []).filter(
        (rule) => !widerForms(rule).some((form) => kept.has(form)),
      );
      if (lifted.length === 0) return [];

      const at = skill.tools.block ?? { file: skillFileOf(skill) };
      const message = `The skill \`${skill.name}\` no longer keeps ${HARNESS[id].name} from ${someOf(lifted)}.`;
      return [{ harness: id, at, message, undo: 'restore that in the skill' }];
    }),
  );
}

/** A rule, and those that take away its whole tool, its server or every server. */
function widerForms(rule: string): string[] {
  const [prefix, server] = rule.split('__');
  return prefix === 'mcp' ? [rule, `mcp__${server}`, 'mcp__*'] : [rule, toolAndContent(rule).tool];
}
