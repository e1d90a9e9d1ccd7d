import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
}

/**
 * The live process groups among `groups`, and those that their members' descendants have started.
 * A process that has left its group and also lost its parent can no longer be traced.
 */
export function groupsDescendedFrom(groups: Iterable<number>): Set<number> {
  const table = process.platform === 'linux' ? tableFromProc() : tableFromPs();
  const known = new Set(groups);
  if (table.length === 0) return known;

  const members = new Set(table.filter(({ group }) => known.has(group)));
  // A set's iterator also visits what is added on the way.
  for (const member of members) {
    for (const row of table) {
      if (row.parent === member.pid || row.group === member.group) members.add(row);
    }
  }
  return new Set([...members].map(({ group }) => group));
}

/** Slim container images have no `ps`. */
function tableFromProc(): ProcessRow[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
      // The program's name comes first, in brackets, and can hold anything.
      return rowOf(`${pid} ${stat.slice(stat.lastIndexOf(')') + 1)}`);
    } catch {
      return []; // It has ended since the folder was listed.
    }
  });
}

function tableFromPs(): ProcessRow[] {
  const columns = ['pid', 'state', 'ppid', 'pgid'].flatMap((column) => ['-o', `${column}=`]);
  const { status, stdout } = spawnSync('/bin/ps', ['-A', ...columns], { encoding: 'utf8' });
  return status === 0 ? stdout.split('\n').flatMap(rowOf) : [];
}

function rowOf(line: string): ProcessRow[] {
  const [pid, state, parent, group] = line.trim().split(/\s+/);
  if (state === undefined || state.startsWith('Z')) return [];
  return [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
}
