import type { Workspace } from '../../files/workspace/workspace.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { HARNESS_IDS } from '../../model/harness-ids.js';
import { emptyPolicy, type Policy } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import { emptyFileRecord, emptyLock, type FileRecord, type Lock } from '../lock/model.js';
import type { PolicySource } from '../project/model.js';
import { baselines } from './baseline.js';
import { readBuddy } from './buddy.js';
import type { ForeignSource } from './model.js';
import { readTuff } from './tuff/source.js';

/** The policy and the lock that other tools' files amount to. Undefined when there are none. */
export function foreignSource(workspace: Workspace): PolicySource | undefined {
  const sources = [readTuff(workspace), readBuddy(workspace)].filter(
    (source) => source !== undefined,
  );
  if (sources.length === 0) return undefined;

  // One manifest is read once for each harness that it is installed in.
  const problems = new Map(
    sources.flatMap((source) => source.problems).map((one) => [JSON.stringify(one), one]),
  );
  return {
    mode: 'foreign',
    policy: policyOf(sources),
    lock: lockOf(workspace, sources),
    problems: [...problems.values()],
    generator: {
      regenerate: sources.map(({ regenerate }) => regenerate).join(' or '),
      drift: sources.flatMap(({ drift }) => drift),
      toolServers: new Set(sources.flatMap(({ toolServers }) => toolServers)),
    },
  };
}

function policyOf(sources: ForeignSource[]): Policy {
  const installs = sources.flatMap((source) => source.installs);
  const files = sources.flatMap((source) => source.files);
  const rules = installs.flatMap(({ harness, rules: own }) =>
    own.map((rule) => ({ harness, rule })),
  );
  const servers = installs.flatMap(({ harness, servers: own }) =>
    own.map((server) => ({ ...server, harnesses: [harness] })),
  );

  return {
    ...emptyPolicy(
      HARNESS_IDS.filter((id) => installs.some(({ harness }) => harness === id)),
      files[0],
    ),
    sources: files,
    rules: [...groupBy(rules, ({ rule }) => rule.name).values()].map((same): Rule => ({
      ...same[0].rule,
      harnesses: same.map(({ harness }) => harness),
      settled: Object.fromEntries(same.flatMap(({ rule }) => Object.entries(rule.settled ?? {}))),
    })),
    // Each harness may have its own copy of a server, so they are not merged across harnesses.
    servers: [
      ...groupBy(servers, ({ name, harnesses }) => `${harnesses.join()} ${name}`).values(),
    ].map(([first]) => first),
    acceptances: sources.flatMap(({ acceptances }) => acceptances),
  };
}

function lockOf(workspace: Workspace, sources: ForeignSource[]): Lock {
  const lock = emptyLock();
  const recordFor = (file: string): FileRecord => {
    const record = lock.files.get(file) ?? emptyFileRecord();
    lock.files.set(file, record);
    return record;
  };

  for (const source of sources) {
    for (const [file, entry] of source.written) recordFor(file).entries.push(entry);
    for (const [file, server] of baselines(workspace, source)) recordFor(file).servers.push(server);
  }
  return lock;
}
