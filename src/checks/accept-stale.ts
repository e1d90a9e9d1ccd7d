import type { Acceptance } from '../model/policy.js';
import { isExpired } from './examination/acceptance.js';
import type { Project } from '../plan/project/model.js';
import type { Check, Draft } from './check.js';

const NOTICE_DAYS = 14;
const DAY = 24 * 60 * 60 * 1000;

/** These are raised only by a probe or a lookup, so a run without one says nothing of their use. */
const NOT_ALWAYS_RUN = [
  'server-unhealthy',
  'lookup-failed',
  'rule-unmatched',
  'update-available',
  'secret-literal',
];

export const acceptStale: Check = {
  severity: 'warning',
  summary: `An \`[[accept]]\` is unused, has expired, or expires within ${NOTICE_DAYS} days.`,
  help: `An unused \`[[accept]]\` would silently excuse a later fault, and an expired one no longer excuses anything. \`until\` is the last day on which it holds, in UTC.

Remove the exception, or review it and move the date.`,
};

/** It has no `run`, because what is used shows only once every other check has had its say. */
export function staleAcceptances(
  { policy, today }: Project,
  used: ReadonlySet<Acceptance>,
): Draft[] {
  return policy.acceptances.flatMap((acceptance) => {
    const { check, harness, rule, server, hook, until, origin } = acceptance;
    const listing = origin.path?.includes('rules') ? ` and the rule \`${rule}\`` : '';
    const draft = (fault: string, repair: string): Draft[] => [
      {
        harness,
        rule,
        server,
        hook,
        at: origin,
        message: `This \`[[accept]]\` for \`${check}\`${listing} ${fault}.`,
        repair,
      },
    ];

    const review = 'Repair what it excuses and remove it, or review it and move `until`.';
    if (isExpired(acceptance, today)) return draft(`expired on ${until}`, review);
    if (!used.has(acceptance) && !NOT_ALWAYS_RUN.includes(check))
      return draft('matches no finding', listing ? 'Take the rule off its list.' : 'Remove it.');
    const isExpiring =
      until !== undefined && Date.parse(until) - Date.parse(today) <= NOTICE_DAYS * DAY;
    return isExpiring ? draft(`expires on ${until}`, review) : [];
  });
}
