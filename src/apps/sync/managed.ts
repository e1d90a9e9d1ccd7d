import { nameKey } from '../../plan/lock/name-key.js';
import type { Place } from '../../files/documents/model.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { OwnerKind, Owner } from '../../plan/lock/model.js';
import { skillFileOf } from '../../model/skill.js';
import { acceptanceFinder, gapSubject, isExpired } from '../../checks/examination/acceptance.js';
import { runChecks } from '../../checks/examination/drafts.js';
import type { Project } from '../../plan/project/model.js';

export type ManagedStatus =
  | 'in place'
  | 'outdated'
  | 'missing'
  | 'edited'
  | 'repeated'
  | 'overridden'
  | 'unreadable'
  | 'stale'
  | 'unsupported'
  | 'accepted'
  | 'observed';

const HOLDING: ManagedStatus[] = ['in place', 'outdated', 'stale'];

/** One part of the policy in one harness. */
export interface Managed {
  kind: OwnerKind;
  name: string;
  harness?: HarnessId;
  /** The file that declares it. Absent once it has left the policy. */
  source?: string;
  /** The files that hold it. */
  files: string[];
  status: ManagedStatus;
}

export function managedItems(project: Project): Managed[] {
  const { workspace, compiled, plan, policy, today } = project;
  const items = new Map<string, Managed>();
  const keyOf = ({ kind, name, harness }: Owner): string => `${harness} ${kind} ${nameKey(name)}`;
  const itemFor = (owner: Owner, origin?: Place, file?: string): Managed => {
    const { kind, name, harness } = owner;
    const source = origin && workspace.prefix + origin.file;
    const item = items.get(keyOf(owner)) ?? {
      kind,
      name,
      harness,
      source,
      files: [],
      status: 'in place',
    };
    items.set(keyOf(owner), item);
    if (file && !item.files.includes(workspace.prefix + file))
      item.files.push(workspace.prefix + file);
    return item;
  };

  const observed = new Set(policy.observed);
  for (const { rule, harness, support } of compiled.coverage) {
    // A preset's gaps are listed under its own name.
    if (rule.preset && support.level === 'unsupported' && !observed.has(rule)) continue;
    const item = itemFor({ kind: 'rule', name: rule.name, harness }, rule.origin);
    if (observed.has(rule)) item.status = 'observed';
  }
  for (const { server, harness, table } of compiled.servers) {
    itemFor({ kind: 'server', name: server.name, harness }, server.origin, table.file);
  }
  for (const { purpose, harness, entry } of compiled.entries)
    itemFor({ ...purpose, harness }, purpose.origin, entry.file);

  // A skill that a harness finds where it lies has no entry.
  for (const skill of policy.skills) {
    for (const harness of policy.harnesses) {
      const owner: Owner = { kind: 'skill', name: skill.name, harness };
      if (!items.has(keyOf(owner))) itemFor(owner, skill.origin, skillFileOf(skill));
    }
  }

  for (const drift of plan.drift) {
    const item = itemFor(drift, drift.source, drift.at.file);
    if (drift.state !== 'outdated' || item.status === 'in place') {
      item.status = drift.state === 'ineffective' ? 'overridden' : drift.state;
    }
  }

  const voids = runChecks(project, ['rule-overridden', 'config-unreadable']);
  const unread = new Set<string>();
  for (const { check, harness, rule, hook, at } of voids) {
    const kind = hook === undefined ? 'rule' : 'hook';
    const ofPreset = policy.rules.filter(({ preset }) => preset && preset === rule);
    for (const name of [hook ?? rule ?? '', ...ofPreset.map((one) => one.name)]) {
      const item = items.get(keyOf({ kind, name, harness }));
      if (item) item.status = 'overridden';
    }
    if (check === 'config-unreadable') unread.add(`${harness} ${workspace.prefix}${at.file}`);
  }
  for (const item of items.values()) {
    if (item.files.some((file) => unread.has(`${item.harness} ${file}`)))
      item.status = 'unreadable';
  }

  // A rule that the guard enforces is in place only while the guard is.
  const brokenGuards = new Map(
    [...items.values()]
      .filter(({ kind, status }) => kind === 'guard' && !HOLDING.includes(status))
      .map(({ harness, status }) => [harness, status]),
  );
  for (const { rule, harness } of compiled.coverage.filter(({ guarded }) => guarded)) {
    const item = itemFor({ kind: 'rule', name: rule.name, harness });
    if (HOLDING.includes(item.status))
      item.status = brokenGuards.get(harness) ?? brokenGuards.get(undefined) ?? item.status;
  }

  const findAcceptances = acceptanceFinder(
    policy.acceptances.filter((one) => !isExpired(one, today)),
  );
  for (const gap of compiled.gaps) {
    itemFor(gap, gap.origin).status =
      findAcceptances(gapSubject(gap)).length > 0 ? 'accepted' : 'unsupported';
  }
  return [...items.values()];
}
