import { rememberedFor } from '../../lib/collections/remembered.js';
import type { CheckId } from '../../model/check-ids.js';
import type { Generator, Project } from '../../plan/project/model.js';
import { ownFiles } from '../../plan/project/setups.js';
import type { UnlocatedFinding } from './findings.js';

const ADOPT = '`checkrein init` and let checkrein write the files';

/** These judge a harness's files alone, whoever wrote them. */
const AUDITS: CheckId[] = [
  'config-unreadable',
  'rule-overridden',
  'rule-dead',
  'rule-unmatched',
  'reference-unexpanded',
  'guardrail-disabled',
  'server-unsupported',
  'server-unpinned',
  'harnesses-disagree',
];

/**
 * The project as one check is to see it. Another tool's source lists the harnesses that it writes
 * for, which is no choice to leave the others unaudited.
 */
export function seenBy(check: CheckId, project: Project): Project {
  return project.generator && AUDITS.includes(check) ? withAllInUse(project) : project;
}

const withAllInUse = rememberedFor((project: Project): Project => ({
  ...project,
  // A lock of skills alone says nothing that the harnesses could be compared with.
  mode: isSilent(project) ? 'audit' : project.mode,
  setups: project.setups.map((setup) => ({
    ...setup,
    active: setup.active || ownFiles(setup.files).length > 0,
  })),
}));

function isSilent({ policy }: Project): boolean {
  return policy.rules.length + policy.servers.length === 0;
}

/** Findings as they apply to a team that keeps its own generator: no repair of theirs is a `sync`. */
export function forGenerator(
  project: Project,
  generator: Generator,
  drafts: UnlocatedFinding[],
): UnlocatedFinding[] {
  const { regenerate, toolServers } = generator;
  const isBeside = ({ check, server = '' }: UnlocatedFinding): boolean => {
    // The tool's spelling has its effect, and a source of rules alone says nothing about servers.
    if (check === 'server-undeclared')
      return project.policy.servers.length === 0 || toolServers.has(server);
    return check === 'update-available' || (check === 'harness-unlisted' && isSilent(project));
  };

  return drafts
    .filter((draft) => !isBeside(draft))
    .map((draft) => {
      const repair = repairFor(draft, regenerate);
      return repair ? { ...draft, repair, repairCommand: undefined } : draft;
    });
}

function repairFor({ check, repair }: UnlocatedFinding, regenerate: string): string | undefined {
  if (check === 'server-undeclared')
    return `Give it to this agent in the source and run ${regenerate}, or remove it from this file.`;
  if (check === 'harnesses-disagree' || !/checkrein sync|guard = true/.test(repair))
    return undefined;
  return /^(?:rule|server)-(?:missing|stale|diverged)$|^file-drifted$/.test(check)
    ? `Run ${regenerate}. If that does not mend it, run ${ADOPT}.`
    : `To close this gap, run ${ADOPT}.`;
}
