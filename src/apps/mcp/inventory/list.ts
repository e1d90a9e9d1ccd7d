import { isTable, pairsOf, valueAt } from '../../../files/documents/value.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import type { UserTable } from '../../../harnesses/common/machine.js';
import { nativeServers } from '../../../harnesses/common/servers/tables.js';
import { supported } from '../../../harnesses/common/unsupported.js';
import type { Harness } from '../../../harnesses/harness.js';
import { HARNESSES } from '../../../harnesses/registry.js';
import type { Setup } from '../../../plan/compile/model.js';
import { loadSetups, ownFiles } from '../../../plan/project/setups.js';
import { loadSource } from '../../../plan/project/source.js';
import { openMachine, type OpenMachine } from './machine.js';
import type { ListOptions, McpServerEntry, UnreadableFile } from './model.js';
import { shownConnection, shownName } from './redaction.js';

/** Every MCP server that each harness is configured with. It starts nothing and shows no secret. */
export function listMcpServers(options: ListOptions = {}): McpServerEntry[] {
  const workspace = diskWorkspace(options.cwd ?? '.');
  const setups = loadSetups(workspace, loadSource(workspace).policy.harnesses);
  const inUse = setups.filter(isInUse);
  for (const file of inUse.flatMap(unreadableFiles)) options.onUnreadable?.(file);

  const inProject = inUse.flatMap(projectEntries);
  if (!options.user) return inProject;

  const machine = openMachine(options);
  const personal = HARNESSES.flatMap((harness) =>
    (supported(harness.userServers)?.(machine) ?? []).flatMap((table) =>
      userEntries(harness, table, machine),
    ),
  );
  return [...inProject, ...personal];
}

/** A file that it only borrows, as Copilot does `.mcp.json`, is no sign that anyone runs it. */
function isInUse({ active, files }: Setup): boolean {
  return active || ownFiles(files).length > 0;
}

function unreadableFiles({ harness, files }: Setup): UnreadableFile[] {
  const serverFiles = new Set(harness.servers.tables(files).map(({ file }) => file));
  return files.all
    .filter(({ path }) => serverFiles.has(path))
    .flatMap(({ path, syntaxProblems }) =>
      syntaxProblems.slice(0, 1).map(({ message }) => ({ file: path, reason: message })),
    );
}

function projectEntries(setup: Setup): McpServerEntry[] {
  return nativeServers(setup).map(({ name, table, reading: { connection } }) => ({
    name: shownName(name),
    harness: setup.harness.id,
    scope: 'project',
    file: table.file,
    enabled: connection?.enabled !== false,
    ...shownConnection(connection),
  }));
}

function userEntries(harness: Harness, table: UserTable, machine: OpenMachine): McpServerEntry[] {
  const { scope, file, format, path, plugin, disabled, modernise } = table;
  return pairsOf(valueAt(machine.read(file, format), path))
    .filter(([, entry]) => isTable(entry))
    .map(([name, entry]) => {
      const { connection } = harness.servers.read(modernise?.(entry) ?? entry);
      return {
        name: shownName(name),
        harness: harness.id,
        scope,
        file,
        ...(plugin && { plugin }),
        enabled: !disabled && connection?.enabled !== false,
        ...shownConnection(connection),
      };
    });
}
