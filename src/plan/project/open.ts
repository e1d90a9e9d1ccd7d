import type { Workspace } from '../../files/workspace/workspace.js';
import { emptyPolicy, type Policy, type SharedPin } from '../../model/policy.js';
import { harnessFor } from '../../harnesses/registry.js';
import { compile, nothingCompiled } from '../compile/compile.js';
import { planProject } from '../plan.js';
import { isBehind } from './as-synced.js';
import { excessInFolders, openFolders, withFolders } from './folders.js';
import { withoutLeftovers } from './leftover-copies.js';
import type { Project } from './model.js';
import { loadSetups } from './setups.js';
import { loadSource } from './source.js';

export interface OpenOptions {
  /** Plan as `sync --force` would. This is the default, and what `check` reports. */
  force?: boolean;
  /** Pins to use in place of the lock's. */
  shared?: SharedPin[];
  /** Read the policy as this release would sync it, whichever release last did. */
  upgraded?: boolean;
}

/** Load, compile and plan: the one way through, for `check`, `sync` and the fix-up pull request. */
export function openProject(
  workspace: Workspace,
  { force = true, shared, upgraded = false }: OpenOptions = {},
): Project {
  const source = loadSource(workspace, shared, upgraded);
  const { mode, policy, lock, problems } = source;
  const today = new Date().toISOString().slice(0, 10);
  const setups = loadSetups(workspace, mode === 'audit' ? undefined : policy.harnesses).map(
    (setup) => ({ ...setup, harness: harnessFor(policy, setup.harness.id) }),
  );
  const loaded = { workspace, ...source, setups, today };

  if (mode === 'audit' || problems.length > 0) return uncompiled(loaded);

  const input = { workspace, policy, lock, force, setups, toRoot: '' };
  const atRoot = compile(input);
  const excess = excessInFolders(policy, atRoot);
  if (excess) return uncompiled({ ...loaded, problems: [excess] });

  const folders = openFolders(input);
  const compiled = withFolders(atRoot, folders);
  const plan = withoutLeftovers(
    input,
    planProject(workspace, compiled, lock, { force, sources: copiedFiles(workspace, policy) }),
  );
  const drift = plan.drift.concat(source.generator?.drift ?? []);
  // A project is judged as it was synced, and what is written takes it to this release.
  const next = isBehind(policy)
    ? openProject(workspace, { force, shared, upgraded: true }).plan
    : plan;
  return { ...loaded, folders, compiled, plan: { ...next, drift } };
}

function uncompiled(loaded: Omit<Project, 'folders' | 'compiled' | 'plan'>): Project {
  const { policy, lock } = loaded;
  // The files of a source that does not load are still searched for secrets.
  const unused = {
    ...emptyPolicy(policy.harnesses, policy.file),
    sources: policy.sources,
    shared: policy.shared,
  };
  const plan = { drift: [], changes: [], lock: () => lock, obstacles: [] };
  return { ...loaded, policy: unused, folders: [], compiled: nothingCompiled(), plan };
}

function copiedFiles(workspace: Workspace, { skills, tools, hooks }: Policy): Set<string> {
  const carriers = [...skills, ...tools, ...hooks.filter((hook) => hook.kind === 'portable')];
  const files = carriers.flatMap((carrier) => carrier.files ?? []);
  return new Set(files.flatMap(({ source }) => workspace.realPath(source) ?? []));
}
