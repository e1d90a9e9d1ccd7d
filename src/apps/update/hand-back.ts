import type { Policy } from '../../model/policy.js';
import { holdsNothing } from '../../plan/file-job.js';
import type { Lock, Owner } from '../../plan/lock/model.js';

/**
 * The lock without the team's own entries that served only what a publisher has now dropped. They
 * were there before checkrein, so they are simply the team's again, and no `sync` removes them.
 */
export function handedBack(lock: Lock, before: Policy, after: Policy): Lock {
  const kept = namesIn(after);
  const dropped = new Set([...namesIn(before)].filter((name) => !kept.has(name)));
  const staysOurs = ({ adopted, owners }: { adopted?: boolean; owners: Owner[] }): boolean =>
    !adopted || owners.some(({ kind, name }) => !dropped.has(`${kind} ${name}`));

  const files = [...lock.files].map(([file, record]) => {
    const entries = record.entries.filter(staysOurs);
    return [file, { ...record, entries, servers: record.servers.filter(staysOurs) }] as const;
  });
  return { ...lock, files: new Map(files.filter(([, record]) => !holdsNothing(record))) };
}

function namesIn({ rules, servers, hooks }: Policy): Set<string> {
  return new Set([
    ...rules.flatMap(({ name, preset = name }) => [`rule ${name}`, `rule ${preset}`]),
    ...servers.map(({ name }) => `server ${name}`),
    ...hooks.map(({ name }) => `hook ${name}`),
  ]);
}
