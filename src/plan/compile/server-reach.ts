import { groupBy } from '../../lib/collections/group-by.js';
import { ownFiles } from '../project/setups.js';
import { listed } from '../../lib/text/plural.js';
import type { CompileInput, WantedServer } from './model.js';
import { serverSlot } from './recorded.js';

/** A declared server is a grant, so say when a shared file gives it to a harness outside its list. */
export function reachNotes(input: CompileInput, wanted: WantedServer[]): string[] {
  const byTable = groupBy(wanted, ({ table }) => serverSlot(input, table, ''));

  return input.setups.flatMap(({ harness, files, active }) => {
    const isInUse = active || ownFiles(files).length > 0;
    const tables = [...harness.servers.tables(files), ...(harness.servers.alsoReads ?? [])];

    return tables.flatMap((table) => {
      const beyond = (byTable.get(serverSlot(input, table, '')) ?? []).filter(({ server }) =>
        server.harnesses ? !server.harnesses.includes(harness.id) : isInUse && !active,
      );
      const names = [...new Set(beyond.map(({ server }) => `\`${server.name}\``))];
      if (names.length === 0) return [];
      return [
        `${harness.name} reads ${table.file} too, so it also gets ${listed(names)}, without being listed for that.`,
      ];
    });
  });
}
