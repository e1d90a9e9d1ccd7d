import { join, resolve } from 'node:path';
import { isTable, pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import {
  folderFrom,
  userTable,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  const state = join(folderFrom(machine, 'CLAUDE_CONFIG_DIR', ''), '.claude.json');
  // On Windows it spells a project's path with either kind of slash.
  const keys = new Set(machine.projectNames.flatMap((name) => [name, name.replaceAll('\\', '/')]));
  const local = [...keys].map((key): UserTable => ({
    ...userTable(state, 'projects', key, 'mcpServers'),
    scope: 'local',
  }));
  return [userTable(state, 'mcpServers'), ...local, ...pluginTables(machine)];
}

function pluginTables(machine: Machine): UserTable[] {
  const folder = folderFrom(machine, 'CLAUDE_CONFIG_DIR', '.claude');
  const installed = machine.readJson(join(folder, 'plugins/installed_plugins.json'));

  return pairsOf(valueAt(installed, ['plugins'])).flatMap(([plugin, installs]) => {
    const root = installPath(machine, installs);
    if (root === undefined) return [];
    const disabled = isSwitchedOff(machine, folder, plugin);
    return tablesOfPlugin(machine, root).map((table): UserTable => ({
      ...table,
      scope: 'plugin',
      plugin,
      disabled,
    }));
  });
}

/** A plugin is installed for its user or for one project. The first format had no list. */
function installPath({ projectNames }: Machine, installs: Value): string | undefined {
  const install = [installs].flat().find((candidate) => {
    const project = valueAt(candidate, ['projectPath']);
    return typeof project !== 'string' || projectNames.includes(project);
  });
  const path = valueAt(install, ['installPath']);
  return typeof path === 'string' ? path : undefined;
}

function isSwitchedOff(machine: Machine, folder: string, plugin: string): boolean {
  const strongestFirst = [
    join(machine.project, '.claude/settings.local.json'),
    join(machine.project, '.claude/settings.json'),
    join(folder, 'settings.json'),
  ];
  const switches = strongestFirst.map((file) =>
    valueAt(machine.readJson(file), ['enabledPlugins', plugin]),
  );
  return switches.find((value) => value !== undefined) === false;
}

/** Its `.mcp.json`, and whatever its manifest adds: a table, a file's path, or a list of those. */
function tablesOfPlugin(machine: Machine, root: string): UserTable[] {
  const manifest = join(root, '.claude-plugin/plugin.json');
  const declared = valueAt(machine.readJson(manifest), ['mcpServers']);
  const sources = [declared].flat();

  const inline = sources.flatMap((source, at): UserTable[] => {
    const path = Array.isArray(declared) ? ['mcpServers', at] : ['mcpServers'];
    return isTable(source) ? [{ ...userTable(manifest), path }] : [];
  });
  const files = ['.mcp.json', ...sources.filter((source) => typeof source === 'string')]
    .filter((file) => file.endsWith('.json'))
    .map((file) => resolve(root, file));
  const inFiles = [...new Set(files)].map((file) => {
    const isWrapped = valueAt(machine.readJson(file), ['mcpServers']) !== undefined;
    return isWrapped ? userTable(file, 'mcpServers') : userTable(file);
  });
  return [...inFiles, ...inline];
}
