import { HARNESS } from '../harnesses/registry.js';
import { groupBy, groupsOf } from '../lib/collections/group-by.js';
import { counted, listed } from '../lib/text/plural.js';
import { someOf } from '../lib/text/wording.js';
import type { CheckId } from '../model/check-ids.js';
import type { Finding } from '../model/report.js';
import { POLICY_FILE } from '../model/policy.js';

/** What a person reads as one entry: a finding, or one that speaks for several with the same cause. */
export interface Cause extends Finding {
  members: Finding[];
  /** Lines that follow the message. */
  details?: string[];
}

type Group = [Finding, ...Finding[]];
type Wording = (group: Group) => Pick<Cause, 'message' | 'details'> & Partial<Cause>;

/** With more findings than this about different rules, one sentence serves for all. */
const FEW = 3;

const names = (group: Group, key: 'rule' | 'server' | 'file'): string[] => [
  ...new Set(group.flatMap((finding) => finding[key] ?? [])),
];

function agentsOf(group: Group): string[] {
  return [...new Set(group.flatMap(({ harness }) => (harness ? HARNESS[harness].name : [])))];
}

/** "The rule `x` is", "35 rules are". */
function subjects(group: Group, noun: 'rule' | 'server'): string {
  const all = names(group, noun);
  if (all.length > FEW) return `${counted(all.length, noun)} are`;
  return all.length === 1 ? `The ${noun} ${someOf(all)} is` : `The ${noun}s ${someOf(all)} are`;
}

function filesOf(group: Group): string {
  const agents = agentsOf(group);
  return agents.length > 2 ? `${agents.length} agents' files` : `the files of ${listed(agents)}`;
}

const absent =
  (noun: 'rule' | 'server'): Wording =>
  (group) => ({ message: `${subjects(group, noun)} not yet in ${filesOf(group)}.` });

const lingering =
  (noun: 'rule' | 'server'): Wording =>
  (group) => ({
    message: `${subjects(group, noun)} no longer in the policy, and still in ${filesOf(group)}.`,
  });

/** A finding about a file that does not exist yet stands on the policy's line. */
const inFiles =
  (fault: string): Wording =>
  (group) => {
    const existing = names(group, 'file').filter((file) => !file.endsWith(POLICY_FILE));
    const where = existing.length > 0 ? ` See ${someOf(existing)}.` : '';
    // A finding that says what its file lacks is more than one of a number.
    const details = group.flatMap(({ field, message }) => (field ? message : []));
    return { message: `${group.length} generated files or settings ${fault}.${where}`, details };
  };

/** The checks whose findings one command repairs, however many there are. */
const REPAIRED_TOGETHER: Partial<Record<CheckId, Wording>> = {
  'rule-missing': absent('rule'),
  'server-missing': absent('server'),
  'rule-stale': lingering('rule'),
  'server-stale': lingering('server'),
  'file-drifted': inFiles('are missing, changed or left behind'),
  'update-available': inFiles('have a newer version'),

  'rule-unenforced'(group) {
    const lines = [...groupBy(group, ({ harness }) => harness).values()].map((own) => {
      const rules = names(own, 'rule');
      return `${listed(agentsOf(own))} cannot enforce ${counted(rules.length, 'rule')}: ${someOf(rules)}.`;
    });
    const [message = '', ...details] = lines;
    // Where the guard would close some of the gaps, that repair says so and names the other way too.
    const repairs = group.map(({ repair }) => repair);
    const repair = repairs.find((text) => text.includes('guard'));
    return {
      message,
      details,
      repair: repair ?? `Record the gaps for review with \`${group[0].repairCommand}\`.`,
    };
  },
};

/** The findings as a person wants them, in the order of each cause's first one. */
export function causesOf(findings: readonly Finding[], verbose = false): Cause[] {
  if (verbose) return findings.map(alone);
  return groupsOf(findings, causeKey).flatMap((group) => {
    const [first] = group;
    const wording = first.repairCommand && REPAIRED_TOGETHER[first.check];
    if (group.length > 1 && wording) return [speakingFor(group, wording)];
    return groupsOf(group, ({ harness }) => harness).flatMap((own) =>
      own.length > FEW && names(own, 'rule').length === own.length
        ? [speakingFor(own, forOtherRules)]
        : own.map(alone),
    );
  });
}

function causeKey(finding: Finding): unknown[] {
  const { check, severity, project, inBase, acceptance, repairCommand, repair, file } = finding;
  const isRepairedTogether = repairCommand && REPAIRED_TOGETHER[check];
  const cause = isRepairedTogether ? repairCommand : [repair, file];
  return [check, severity, project, inBase, acceptance, cause];
}

const forOtherRules: Wording = ([first, ...others]) => ({
  message: `${first.message} The same goes for ${someOf(others.flatMap(({ rule }) => rule ?? []))}.`,
});

function alone(finding: Finding): Cause {
  return { ...finding, members: [finding] };
}

function speakingFor(group: Group, wording: Wording): Cause {
  const [first] = group;
  const harness = group.every((one) => one.harness === first.harness) ? first.harness : undefined;
  return { ...first, harness, excerpt: undefined, members: group, ...wording(group) };
}
