import { listed } from '../../lib/text/plural.js';
import { pairsOf } from '../../files/documents/value.js';
import { serves } from '../../harnesses/common/servers/fields.js';
import { nativeServers, type NativeServer } from '../../harnesses/common/servers/tables.js';
import type { Refusal } from '../../harnesses/harness.js';
import type { CompileInput, Setup, WantedServer } from './model.js';
import { recordedServers, serverSlot } from './recorded.js';

/** The files that must not be written, because a harness would then stop reading servers in use. */
export function shadowRefusals(input: CompileInput, wanted: WantedServer[]): Map<string, Refusal> {
  const written = new Set(wanted.map(({ table }) => table.file));
  const refusals = new Map<string, Refusal>();

  for (const setup of input.setups) {
    for (const { path, spec, shadowed } of setup.files.all) {
      if (shadowed || spec.shadowedBy === undefined || !written.has(spec.shadowedBy)) continue;
      const lost = serversLost(input, setup, wanted, path).map(({ name }) => `\`${name}\``);
      if (lost.length === 0) continue;
      refusals.set(spec.shadowedBy, {
        reason: `Creating ${spec.shadowedBy} would make ${setup.harness.name} ignore ${path}, and so lose ${listed(lost)}.`,
        repair: `Move the servers of ${path} into ${spec.shadowedBy}.`,
      });
    }
  }
  return new Map([...refusals, ...wrapperRefusals(input, wanted)]);
}

/** Servers at the top of a file are read only until another harness's key for them is added. */
function wrapperRefusals({ setups }: CompileInput, wanted: WantedServer[]): [string, Refusal][] {
  return setups
    .filter(({ active }) => active)
    .flatMap(({ harness, files }) =>
      harness.servers.tables(files).flatMap(({ file, path }): [string, Refusal][] => {
        if (path.length > 0) return [];
        const [key] =
          wanted.find(({ table }) => table.file === file && table.path.length > 0)?.table.path ??
          [];
        if (key === undefined) return [];
        const reason = `Adding \`${key}\` to ${file} would make ${harness.name} ignore the servers at the top of that file.`;
        return [[file, { reason, repair: `Move those servers under \`${key}\`.` }]];
      }),
    );
}

/** A server survives when we wrote it, or when the policy says all that its entry does. */
function serversLost(
  input: CompileInput,
  setup: Setup,
  wanted: WantedServer[],
  file: string,
): NativeServer[] {
  const recorded = recordedServers(input);
  const own = new Map(
    wanted
      .filter(({ harness }) => harness === setup.harness.id)
      .map((one) => [one.server.name, one]),
  );

  return nativeServers(setup).filter(({ name, table, entry }) => {
    const record = recorded.get(serverSlot(input, table, name));
    if (table.file !== file || (record && !record.adopted)) return false;
    const moved = own.get(name);
    const saysNoMore = pairsOf(entry).every(([key]) => moved && key in moved.entry);
    return !(moved && saysNoMore && serves(setup.harness.servers, entry, moved.server));
  });
}

/** The setups as they will be once these files exist. One that is not affected is returned as is. */
export function withFilesCreated(setups: Setup[], created: string[]): Setup[] {
  const coming = new Set(created);
  return setups.map((setup) => {
    const { harness, files } = setup;
    const isAffected = harness.files.some(
      ({ shadowedBy }) => shadowedBy && coming.has(shadowedBy) && !files.exists(shadowedBy),
    );
    const exists = (path: string): boolean => coming.has(path) || files.exists(path);
    return isAffected ? { ...setup, files: { ...files, exists } } : setup;
  });
}
