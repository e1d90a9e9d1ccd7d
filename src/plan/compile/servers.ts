import { groupBy, groupsOf } from '../../lib/collections/group-by.js';
import { listed } from '../../lib/text/plural.js';
import { isSame } from '../../files/documents/splice/same.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Server } from '../../model/policy.js';
import { serves } from '../../harnesses/common/servers/fields.js';
import { serverRefusal } from '../../harnesses/common/servers/limits.js';
import { nativeServers } from '../../harnesses/common/servers/tables.js';
import type { Refusal } from '../../harnesses/harness.js';
import { HARNESS } from '../../harnesses/registry.js';
import { ownFiles } from '../project/setups.js';
import type { Compiled, CompileInput, Gap, Setup, StandingNote, WantedServer } from './model.js';
import { serverSlot } from './recorded.js';
import { shadowRefusals, withFilesCreated } from './server-shadows.js';
import { isForHarness } from '../../model/rule.js';

type CompiledServers = Pick<Compiled, 'servers' | 'gaps'>;

/** Each server in the table and the dialect of each harness that is to have it. */
export function compileServers(input: CompileInput, servers: Server[]): Partial<Compiled> {
  if (servers.length === 0) return {};
  const listed = input.setups.filter(({ active }) => active);

  // Creating one harness's file can change which file another reads, so placing takes two rounds.
  const first = listed.map((setup) => placeServers(setup, servers));
  const refusals = shadowRefusals(
    input,
    first.flatMap((placed) => placed.servers),
  );
  const created = first.flatMap((placed) => placed.servers.map(({ table }) => table.file));
  const setups = withFilesCreated(
    input.setups,
    created.filter((file) => !refusals.has(file)),
  );
  const second = listed.map((setup, at) => {
    const moved = setups.find(({ harness }) => harness === setup.harness) ?? setup;
    return (moved === setup && first[at]) || placeServers(moved, servers);
  });

  const placed = second.flatMap((result) => result.servers);
  const blocked = placed.flatMap(({ server, harness, table }) => {
    const refusal = refusals.get(table.file);
    return refusal ? [gapOf(server, harness, refusal)] : [];
  });
  const agreed = agreeOnSpellings(
    input,
    placed.filter(({ table }) => !refusals.has(table.file)),
  );
  return {
    servers: agreed.servers,
    gaps: [...second.flatMap(({ gaps }) => gaps), ...blocked, ...agreed.gaps],
    standingNotes: reachNotes({ ...input, setups }, agreed.servers),
  };
}

function placeServers(setup: Setup, servers: Server[]): CompiledServers {
  const { harness, files } = setup;
  const dialect = harness.servers;
  const target = dialect.target ?? dialect.tables(files).at(-1);
  const existing = new Map(nativeServers(setup).map((native) => [native.name, native]));
  const placed: CompiledServers = { servers: [], gaps: [] };

  for (const server of servers) {
    if (!isForHarness(server, harness.id) || (server.enabled === false && !dialect.canDisable))
      continue;
    const refusal = serverRefusal(harness, server.name, server);
    const { table = target, beneath } = existing.get(server.name) ?? {};
    if (refusal) placed.gaps.push(gapOf(server, harness.id, refusal));
    else if (table)
      placed.servers.push({
        server,
        harness: harness.id,
        table,
        beneath,
        entry: dialect.render(server),
      });
  }
  return placed;
}

/** Harnesses that read one entry, by design or through a link, need a spelling that suits all. */
function agreeOnSpellings(input: CompileInput, placed: WantedServer[]): CompiledServers {
  const agreed: CompiledServers = { servers: [], gaps: [] };
  for (const sharing of groupBy(placed, ({ table, server }) =>
    serverSlot(input, table, server.name),
  ).values()) {
    const [first, ...others] = sharing;
    // A harness understands its own spelling, so equal ones need not be read back.
    if (others.every(({ entry }) => isSame(entry, first.entry))) {
      agreed.servers.push(first, ...others.map((owner) => ({ ...owner, entry: first.entry })));
      continue;
    }

    const suits = ({ entry }: WantedServer, { harness, server }: WantedServer): boolean =>
      serves(HARNESS[harness].servers, entry, server);
    const chosen = sharing.find((spelt) => sharing.every((owner) => suits(spelt, owner))) ?? first;
    for (const owner of sharing) {
      if (suits(chosen, owner)) agreed.servers.push({ ...owner, entry: chosen.entry });
      else agreed.gaps.push(gapOf(owner.server, owner.harness, clash(owner, chosen)));
    }
  }
  return agreed;
}

function clash(loser: WantedServer, winner: WantedServer): Refusal {
  return {
    reason: `${loser.table.file} is the same file as ${winner.table.file}, and ${HARNESS[winner.harness].name} needs this server written in a way that ${HARNESS[loser.harness].name} does not understand.`,
    repair: 'Replace the link with a file of its own.',
  };
}

function gapOf({ name, origin }: Server, harness: HarnessId, refusal: Refusal): Gap {
  return { kind: 'server', name, harness, origin, ...refusal };
}

/** A declared server is a grant, so say when a shared file gives it to a harness outside its list. */
function reachNotes(input: CompileInput, wanted: WantedServer[]): StandingNote[] {
  const byTable = groupBy(wanted, ({ table }) => serverSlot(input, table, ''));

  const reaches = input.setups.flatMap(({ harness, files, active }) => {
    const isInUse = active || ownFiles(files).length > 0;
    const tables = [...harness.servers.tables(files), ...(harness.servers.alsoReads ?? [])];

    return tables.flatMap((table) => {
      const beyond = (byTable.get(serverSlot(input, table, '')) ?? []).filter(({ server }) =>
        server.harnesses ? !server.harnesses.includes(harness.id) : isInUse && !active,
      );
      const names = [...new Set(beyond.map(({ server }) => server.name))];
      return names.length > 0 ? [{ agent: harness.name, file: table.file, names }] : [];
    });
  });

  return groupsOf(reaches, ({ file, names }) => [file, names]).map((same) => {
    const [{ file, names }] = same;
    const agents = listed(same.map(({ agent }) => agent));
    const servers = listed(names.map((name) => `\`${name}\``));
    const text =
      same.length > 1
        ? `${agents} read ${file} too, so they also get ${servers}, which the policy does not give them.`
        : `${agents} reads ${file} too, so it also gets ${servers}, which the policy does not give it.`;
    return { text, kind: 'server', names };
  });
}
