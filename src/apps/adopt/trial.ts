import { POLICY_FILE } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Found, LeftAlone } from './model.js';
import { adoptedPolicy } from './policy-text.js';

export function policyChange(text: string): FileChange {
  return { file: POLICY_FILE, content: encodeText(text), executable: false };
}

/**
 * Compiles the policy that was found, and takes out of it whatever does not load or would make
 * `sync` refuse. The real loader and planner judge, so that their limits are stated only once.
 */
export function keepWhatWorks(workspace: Workspace, found: Found): Found {
  const tried = withChanges(workspace, [policyChange(adoptedPolicy(found))]);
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
  const rules = found.rules.filter((rule, index) => keeps('rule', rule, badRules.get(index)));
  const servers = found.servers.filter((server) =>
    keeps('server', server, badServers.get(server.name)),
  );

  return left.length === found.left.length
    ? found
    : keepWhatWorks(workspace, { ...found, rules, servers, left });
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
    faults.servers.set(name, `A policy cannot spell its \`${field}\` as the harness has it.`);
  }
  return faults;
}
