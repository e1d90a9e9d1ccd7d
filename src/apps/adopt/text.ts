import type { Initialised } from './init.js';
import type { FoundRule, LeftAlone, Replaced } from './model.js';
import { WORKFLOW_FILE } from './workflow.js';
import { maskText } from '../../files/secrets/mask.js';
import { agentNames, HARNESS } from '../../harnesses/registry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { isGap } from '../../checks/examination/acceptance.js';
import { counted, listed } from '../../lib/text/plural.js';
import { renderFindings } from '../../reports/findings-text.js';
import type { Change, Finding } from '../../model/report.js';
import { changedFilesText, dryRunOutcome, section } from '../../reports/changes-text.js';

const PRESETS_STOP =
  'The recommended presets stop agents from reading secrets, losing work in git, deleting outside the project, running downloads, publishing, and changing infrastructure.';

export function initText(
  { from, found, refusals, secrets, notes }: Initialised,
  changes: Change[],
  diff?: string,
): string {
  const { harnesses, rules, servers, left } = found;
  const taken = `${counted(rules.length, 'rule')} and ${counted(servers.length, 'server')}`;
  const what = {
    files: `${taken} that were already here`,
    starter: 'the presets alone, as no agent files were found',
    shared: 'the shared policy',
    update: `${taken} that were added or edited by hand in the agents' files`,
  }[from];
  const faults = refusals.filter((finding) => !isGap(finding));

  const leftAlone = section('Not taken into the policy, and left where they are:', leftLines(left));
  if (changes.length === 0) {
    return ["The agents' files hold nothing new to add to the policy.", leftAlone]
      .filter(Boolean)
      .join('\n\n');
  }
  const isFirst = from !== 'update';

  return [
    diff ?? changedFilesText(changes),
    section(`The policy is for ${agentNames(harnesses)}.`, [
      `It holds ${what}.`,
      ...(isFirst && from !== 'shared' ? [PRESETS_STOP] : []),
    ]),
    section('The agents disagree:', rules.flatMap(conflictLine)),
    leftAlone,
    section(
      'Rotate these credentials, which were in plain text:',
      credentialLines(servers.flatMap(({ replaced }) => replaced)),
    ),
    secrets.length > 0 &&
      `\`sync\` cannot replace these credentials. Rotate them, and take them out by hand:\n${renderFindings(secrets, { colour: true })}`,
    faults.length > 0 &&
      `\`sync\` will refuse until these are repaired:\n${renderFindings(faults, { colour: true })}`,
    section('Take note:', notes),
    diff === undefined
      ? section('Next:', [
          syncStep(refusals.filter(isGap), from !== 'shared'),
          ...(isFirst ? [workflowStep(changes)] : []),
          'Commit everything, checkrein.lock included.',
        ])
      : dryRunOutcome(changes),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function conflictLine({ name, heldBy, conflicts = [] }: FoundRule): string[] {
  if (conflicts.length === 0) return [];
  const allows = conflicts.map(
    ({ harness, spelling, file }) => `${HARNESS[harness].name} allows \`${spelling}\` in ${file}`,
  );
  const holders = agentNames(heldBy);
  return [
    maskText(
      `\`${name}\` stays with ${holders}, because ${listed(allows)}. To give it to every agent, delete its \`harnesses\`.`,
    ),
  ];
}

function leftLines(left: LeftAlone[]): string[] {
  return [...groupBy(left, ({ file, reason }) => `${file} ${reason}`).values()].map((same) => {
    const [{ file, reason }] = same;
    return `${file}: ${same.map(({ name }) => `\`${name}\``).join(', ')}. ${reason}`;
  });
}

function credentialLines(replaced: Replaced[]): string[] {
  return [...groupBy(replaced, ({ server, variable }) => `${server} ${variable}`).values()].map(
    (same) => {
      const [{ server, variable }] = same;
      const files = listed([...new Set(same.map(({ file }) => file))]);
      return `The server \`${server}\` in ${files}: rotate it, and put the new value in the variable ${variable}. \`sync\` replaces the old one with a reference to that variable.`;
    },
  );
}

function syncStep(gaps: Finding[], hasGuard: boolean): string {
  if (gaps.length === 0) return 'Run `checkrein sync`.';
  const agents = agentNames(gaps.flatMap(({ harness }) => harness ?? []));
  return `The policy has ${counted(gaps.length, 'gap')}, where ${agents} cannot do what it says. Run \`checkrein sync --accept-unenforced\` to record them for review.${hasGuard ? '' : ' Setting `guard = true` first closes most.'}`;
}

function workflowStep(changes: Change[]): string {
  return changes.some(({ file }) => file.endsWith(WORKFLOW_FILE))
    ? `In ${WORKFLOW_FILE}, replace OWNER with the account that hosts checkrein.`
    : 'No workflow was written. Make sure that one runs checkrein on this project.';
}
