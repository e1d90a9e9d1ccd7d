import { Failure } from '../../lib/failure.js';
import { maskText } from '../../files/secrets/mask.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { HARNESS_IDS, type HarnessId } from '../../model/harness-ids.js';
import { LOCK_FILE, POLICY_FILE } from '../../model/policy.js';
import type { Finding } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { loadSetups } from '../../plan/project/setups.js';
import { runChecks } from '../../checks/examination/drafts.js';
import { toFindings } from '../../checks/examination/findings.js';
import { refusals } from '../../checks/examination/refusals.js';
import type { Origins } from '../../checks/shared-policies/origins.js';
import type { StatedInclude } from '../../policy/source-form.js';
import { formatterNotes } from '../sync/formatters.js';
import { harnessesInUse, STARTER_HARNESSES } from './harnesses.js';
import { includingChanges } from './including.js';
import type { Found, LeftAlone } from './model.js';
import { adoptedPolicy, newPolicy, starterPolicy } from './policy-text.js';
import { findRules } from './rules.js';
import { findServers } from './servers.js';
import { SECRET_CHECKS } from '../../model/findings.js';

export interface InitOptions {
  /** In place of those that have files. */
  harnesses?: HarnessId[];
  /** A shared policy to include, in place of what the files hold. */
  shared?: { include: StatedInclude; origins: Origins };
}

export interface Initialised {
  from: 'files' | 'starter' | 'shared' | 'update';
  changes: FileChange[];
  found: Found;
  /** Why a plain `sync` would refuse next. */
  refusals: Finding[];
  /** The credentials that are still written out after that `sync`. */
  secrets: Finding[];
  /** Steps left to the user. */
  notes: string[];
}

/** The first policy of a project. Nothing is written. */
export function planInit(workspace: Workspace, options: InitOptions): Initialised {
  if (workspace.kind(LOCK_FILE) !== undefined) {
    throw new Failure(
      `There is a ${LOCK_FILE} and no ${POLICY_FILE}. Restore that, or run \`checkrein remove\` first.`,
    );
  }
  const project = asItStands(workspace, options.harnesses);
  const inUse = project.setups.filter(({ active }) => active).map(({ harness }) => harness.id);
  const harnesses = inUse.length > 0 ? inUse : STARTER_HARNESSES;
  const nothing: Found = { harnesses, rules: [], servers: [], left: [] };

  if (options.shared) {
    const { include, origins } = options.shared;
    const including = { harnesses, includes: [include], guard: false };
    return initialised(
      workspace,
      'shared',
      nothing,
      includingChanges(workspace, including, origins),
    );
  }

  const declared = project.policy.rules.map(({ name, effect, subject, reason, origin }) => ({
    name,
    effect,
    subject,
    reason,
    at: origin,
    heldBy: [],
  }));
  const { rules, left: rulesLeft } = findRules(project, declared);
  const { servers, left: serversLeft } = findServers(project);
  const all = { harnesses, rules, servers, left: [...rulesLeft, ...serversLeft] };
  const hasFiles = project.setups.some(({ active, files }) => active && files.all.length > 0);
  if (!hasFiles && rules.length === 0)
    return initialised(workspace, 'starter', nothing, [newPolicy(starterPolicy(harnesses))]);

  const write = (found: Found): FileChange[] => [newPolicy(adoptedPolicy(found))];
  const found = keepWhatWorks(workspace, all, write);
  return initialised(workspace, 'files', found, write(found));
}

/** The project, with every harness active that has files or that another tool's source lists. */
function asItStands(workspace: Workspace, chosen: HarnessId[] | undefined): Project {
  const project = openProject(workspace);
  const detected = harnessesInUse(workspace);
  const listed =
    chosen ??
    HARNESS_IDS.filter((id) => detected.includes(id) || project.policy.harnesses.includes(id));
  return { ...project, setups: loadSetups(workspace, listed) };
}

export function initialised(
  workspace: Workspace,
  from: Initialised['from'],
  found: Found,
  changes: FileChange[],
): Initialised {
  const after = openProject(withChanges(workspace, changes), { force: false });
  const left = found.left.map((item) => ({
    ...item,
    name: maskText(item.name),
    reason: maskText(item.reason),
  }));
  return {
    from,
    changes,
    found: { ...found, left },
    refusals: toFindings(after, refusals(after)),
    secrets: secretsLeftBy(after),
    notes: formatterNotes(workspace, [...changes, ...after.plan.changes]),
  };
}

function secretsLeftBy({ workspace, plan }: Project): Finding[] {
  const synced = openProject(withChanges(workspace, plan.changes));
  return toFindings(synced, runChecks(synced, SECRET_CHECKS));
}

/**
 * Compiles the policy that was found, and takes out of it whatever does not load or would make
 * `sync` refuse. The real loader and planner judge, so that their limits are stated only once.
 * `write` puts the rules after the `earlier` ones of the file.
 */
export function keepWhatWorks(
  workspace: Workspace,
  found: Found,
  write: (found: Found) => FileChange[],
  earlier = 0,
): Found {
  const tried = withChanges(workspace, write(found));
  const project = openProject(tried, { force: false });
  const { rules: badRules, servers: badServers } = faultsIn(project);

  const left: LeftAlone[] = [...found.left];
  const keeps = (
    kind: LeftAlone['kind'],
    { name, at }: Found['rules' | 'servers'][number],
    reason?: string,
  ): boolean => {
    if (reason !== undefined) left.push({ kind, name, file: at.file, reason });
    return reason === undefined;
  };
  const rules = found.rules.filter((rule, index) =>
    keeps('rule', rule, badRules.get(earlier + index)),
  );
  const servers = found.servers.filter((server) =>
    keeps('server', server, badServers.get(server.name)),
  );

  return left.length === found.left.length
    ? found
    : keepWhatWorks(workspace, { ...found, rules, servers, left }, write, earlier);
}

function faultsIn({ problems, compiled, plan }: Project): {
  rules: Map<number, string>;
  servers: Map<string, string>;
} {
  const faults = { rules: new Map<number, string>(), servers: new Map<string, string>() };
  for (const { at, message } of problems) {
    const [table, second, third] = at.path ?? [];
    if (table === 'policy' && typeof third === 'number') faults.rules.set(third, message);
    if (table === 'servers' && typeof second === 'string') faults.servers.set(second, message);
  }
  for (const { kind, name, reason } of compiled.gaps)
    if (kind === 'server') faults.servers.set(name, reason);
  for (const { name, field } of plan.drift.filter(({ needsForce }) => needsForce)) {
    faults.servers.set(name, `A policy cannot express its \`${field}\` as the agent has it.`);
  }
  return faults;
}
