import { groupBy } from '../../lib/collections/group-by.js';
import { prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { valueAt } from '../../files/documents/value.js';
import { serverEntries } from '../common/audit/keys.js';
import type { AuditContext, Override } from '../common/audit/model.js';
import { uncoveredPaths } from '../common/rules/ignore-file.js';
import { IGNORE_FILE, OUR_POLICY } from './files.js';
import { ruleFault } from './rule-faults.js';
import {
  deniesInForce,
  overlapIndex,
  ruleset,
  spellMatch,
  takesIn,
  type Match,
  type PolicyRule,
} from './ruleset.js';
import { servers } from './servers.js';

const STRICTNESS = ['allow', 'ask_user', 'deny'];

/** `trust: true` is an allow rule for the whole server, at this priority. */
const TRUST_PRIORITY = 200;

interface Loss {
  rule: PolicyRule;
  to: PolicyRule;
  whole: boolean;
}

export function overrides(context: AuditContext): Override[] {
  const live = ruleset(context.files).filter((rule) => !ruleFault(rule, context.servers));
  const softened = softenedByOurs(live);
  const reported = new Set(softened.map(({ at }) => at));
  const outranked = losses(live)
    .filter(({ to }) => !reported.has(to.at))
    .map(({ rule, to, whole }): Override => ({
      at: to.at,
      cause: 'This rule',
      reason: 'The highest priority decides, whatever its decision, and among equals the first.',
      repair: 'Give the stricter rule the higher priority, or narrow this one.',
      defeated: { spelling: spellMatch(rule), at: rule.at },
      deliberate: !whole,
    }));
  return [
    ...softened,
    ...outranked,
    ...trustedServers(context, live),
    ...uncoveredPaths(context.files, IGNORE_FILE),
  ];
}

/** The team's denies that came after the last sync, with a priority below an ask that it wrote. */
function softenedByOurs(rules: PolicyRule[]): Override[] {
  const theirs = rules.filter(({ at }) => at.file !== OUR_POLICY);
  if (!theirs.some(({ decision }) => decision === 'deny')) return [];
  const theirsOver = overlapIndex(theirs);

  return rules
    .filter(({ at, decision }) => at.file === OUR_POLICY && decision === 'ask_user')
    .flatMap((ask) =>
      deniesInForce(ask, theirsOver(ask))
        .filter(({ priority }) => priority < ask.priority)
        .map((deny) => ({
          at: ask.at,
          cause: "This ask of the policy's",
          reason: 'The highest priority decides, whatever its decision.',
          repair: 'Run `checkrein sync`, which puts the ask below the deny.',
          defeated: { spelling: spellMatch(deny), at: deny.at },
        })),
    );
}

/** Each deny or ask rule over which a softer one has precedence, for some calls or for all. */
export function losses(rules: PolicyRule[]): Loss[] {
  const ranked = rules.toSorted((left, right) => right.priority - left.priority);
  const ranks = new Map(ranked.map((rule, rank) => [rule, rank]));
  const rankOf = (rule: PolicyRule): number => ranks.get(rule) ?? 0;

  // What an expression matches is not worked out, and of rules that match alike only the first counts.
  const overlapping = once(() => {
    const plain = ranked.filter((rule) => isLiteral(rule) && !rule.conditional);
    return overlapIndex([...groupBy(plain, spellMatch).values()].map(([first]) => first));
  });
  const highest = [...groupBy(ranked, ({ decision }) => decision).values()].map(([first]) => first);

  return ranked.flatMap((rule, rank): Loss[] => {
    const isSofter = ({ decision }: PolicyRule): boolean =>
      STRICTNESS.indexOf(decision) < STRICTNESS.indexOf(rule.decision);
    const isOutranked = highest.some((other) => rankOf(other) < rank && isSofter(other));
    if (rule.decision === 'allow' || !isOutranked) return [];
    const above = overlapping()(rule)
      .filter((other) => rankOf(other) < rank)
      .sort((left, right) => rankOf(left) - rankOf(right));

    const decider = above.find((other) => takesIn(other, rule));
    if (decider && isSofter(decider)) return [{ rule, to: decider, whole: true }];
    const earlier = decider ? above.slice(0, above.indexOf(decider)) : above;
    const to = earlier.find(isSofter);
    return to ? [{ rule, to, whole: false }] : [];
  });
}

function isLiteral({ commandRegex, argsPattern }: Match): boolean {
  return commandRegex === undefined && argsPattern === undefined;
}

function trustedServers({ files }: AuditContext, rules: PolicyRule[]): Override[] {
  const trusted = prefixIndex(
    serverEntries(files, servers.tables(files)).filter(
      ({ entry }) => valueAt(entry, ['trust']) === true,
    ),
    ({ server }) => `mcp_${server}_`,
  );
  return rules
    .filter(
      ({ decision, priority }) =>
        decision === 'ask_user' || (decision === 'deny' && priority < TRUST_PRIORITY),
    )
    .flatMap((rule) =>
      rule.tools
        .flatMap((tool) => (tool === 'mcp_*' ? trusted.related('mcp_') : trusted.leading(tool)))
        .map(({ server, file, path }) => ({
          at: { file, path: [...path, 'trust'] },
          cause: `\`trust\` on \`${server}\``,
          reason: `A trusted server never prompts, and outranks any deny below priority ${TRUST_PRIORITY}.`,
          repair: 'Remove it.',
          defeated: { spelling: spellMatch(rule), at: rule.at },
          deliberate: rule.tools.includes('mcp_*'),
        })),
    );
}
