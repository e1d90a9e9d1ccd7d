import { existsSync } from 'node:fs';
import { groupBy } from '../../lib/collections/group-by.js';
import type { CheckId } from '../../model/check-ids.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Finding } from '../../model/report.js';
import type { LocalContext, Obstacle } from '../../harnesses/common/machine.js';
import { isUnsupported, supported } from '../../harnesses/common/unsupported.js';
import type { Setup } from '../../plan/compile/model.js';
import type { Project } from '../../plan/project/model.js';
import { examine } from '../../checks/examination/examine.js';
import { unknownPayloads } from './payloads.js';
import { isOnPath, nodeObstacle } from './programs.js';

/** The findings of `check` that mean that a rule does not hold. */
const RULE_CHECKS: CheckId[] = [
  'config-unreadable',
  'rule-missing',
  'rule-overridden',
  'rule-unenforced',
  'file-drifted',
];

export interface Diagnosis {
  harness: HarnessId;
  /** `unverified`: nothing is known to be wrong, and something cannot be seen from here. */
  status: 'live' | 'not-live' | 'unverified';
  /** Whether the harness was found on this machine. Null when checkrein cannot tell. */
  installed: boolean | null;
  guard: boolean;
  problems: Obstacle[];
  /** It is not live, and either it is installed or the fault is not peculiar to it. */
  fails: boolean;
}

type LocalMachine = LocalContext['machine'];

/** Whether the rules hold in each listed harness, for the person at this machine. */
export function diagnose(project: Project, machine: LocalMachine): Diagnosis[] {
  const findings = examine(project).findings.filter(
    ({ check, severity }) => severity === 'error' && RULE_CHECKS.includes(check),
  );
  const guards = project.compiled.entries.filter(({ purpose }) => purpose.kind === 'guard');
  const hooks = project.compiled.entries.filter(({ purpose }) => purpose.kind === 'hook');
  const has = (program: string): boolean => isOnPath(program, machine);
  const node = guards.length > 0 && nodeObstacle(machine, project.policy.guard);
  const unknownIn = unknownPayloads(machine);

  return project.setups
    .filter(({ active }) => active)
    .map((setup) => {
      const { id, guard, localSetup } = setup.harness;
      const guarded = guards.some(({ harness }) => harness === id);
      const hooked = guarded || hooks.some(({ harness }) => harness === id);
      // A finding that names no harness is about a file that the guarded ones share.
      const own = findings.filter(({ harness }) => (harness ? harness === id : guarded));
      const common = [...inProject(own), guarded && !supported(guard)?.embeds && node];
      const problems = [
        ...common,
        ...(supported(localSetup)?.obstacles({
          machine,
          has,
          files: setup.files,
          guarded,
          hooked,
        }) ?? [UNKNOWN_SETUP]),
        ...unknownIn(id),
        guarded && machine.platform === 'win32' && onWindows(setup),
      ].filter((problem) => problem !== false);
      const status = statusOf(problems);
      const installed = isInstalled(setup, machine);
      const fails = status === 'not-live' && (installed !== false || common.some(Boolean));
      return { harness: id, status, installed, guard: guarded, problems, fails };
    });
}

const UNKNOWN_SETUP: Obstacle = {
  message: 'checkrein does not know where this agent keeps its trust and personal settings.',
  repair: 'To be sure, ask the agent for something harmless that a rule forbids.',
  uncertain: true,
};

/** One cause can show in every rule, so each check speaks once for a file. */
function inProject(findings: Finding[]): Obstacle[] {
  const byCause = groupBy(findings, ({ check, file }) => `${check} ${file}`);
  return [...byCause.values()].map(([{ file, line, message, repair }, ...others]) => ({
    message: `${file}:${line}: ${message}${others.length > 0 ? ` \`checkrein check\` lists ${others.length} more.` : ''}`,
    repair,
  }));
}

function onWindows({ harness }: Setup): Obstacle {
  return {
    message: `The guard on Windows: ${supported(harness.guard)?.windows}`,
    repair: 'To be sure, ask the agent for something harmless that a rule forbids.',
    uncertain: true,
  };
}

function statusOf(problems: Obstacle[]): Diagnosis['status'] {
  if (problems.length === 0) return 'live';
  return problems.every(({ uncertain }) => uncertain) ? 'unverified' : 'not-live';
}

function isInstalled({ harness: { localSetup } }: Setup, machine: LocalMachine): boolean | null {
  if (isUnsupported(localSetup)) return null;
  return (
    existsSync(localSetup.folder(machine)) ||
    localSetup.programs.some((name) => isOnPath(name, machine))
  );
}
