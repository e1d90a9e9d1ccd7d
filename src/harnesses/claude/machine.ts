import { join, resolve } from 'node:path';
import { isTable, pairsOf, stringAt, valueAt, type Value } from '../../files/documents/value.js';
import {
  folderFrom,
  stopsHooks,
  userTable,
  type LocalContext,
  type LocalSetup,
  type Machine,
  type Obstacle,
  type UserTable,
} from '../common/machine.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

const folder = (machine: Machine): string => folderFrom(machine, 'CLAUDE_CONFIG_DIR', '.claude');

/** Deny rules, ask rules and hooks hold whether or not the folder is trusted. */
export const localSetup: LocalSetup = {
  programs: ['claude'],
  folder,

  obstacles(context) {
    const { machine, files, hooked } = context;
    const user = join(folder(machine), 'settings.json');
    const managed = join(
      MANAGED_FOLDERS[machine.platform] ?? '/etc/claude-code',
      'managed-settings.json',
    );
    const isOn = (file: string, key: string): boolean =>
      valueAt(machine.readJson(file), [key]) === true;
    const projectDecides = [SETTINGS, LOCAL_SETTINGS].some(
      (file) => valueAt(files.value(file), ['disableAllHooks']) !== undefined,
    );
    const askAdministrator = 'Ask whoever manages this machine.';

    return [
      hooked &&
        !projectDecides &&
        isOn(user, 'disableAllHooks') &&
        stopsHooks('disableAllHooks', user),
      ...['disableAllHooks', 'allowManagedHooksOnly'].map(
        (key) =>
          hooked && isOn(managed, key) && { ...stopsHooks(key, managed), repair: askAdministrator },
      ),
      isOn(managed, 'allowManagedPermissionRulesOnly') && {
        message: `\`allowManagedPermissionRulesOnly\` in ${managed} makes Claude Code ignore the project's rules.`,
        repair: askAdministrator,
      },
      sandboxObstacle(context),
    ];
  },
};

/** The programs that its sandbox needs on Linux, with their packages. */
const SANDBOX_PACKAGES = { bwrap: 'bubblewrap', socat: 'socat' };

function sandboxObstacle(context: LocalContext): Obstacle | false {
  const { machine, files } = context;
  const isEnabled = (file: string): unknown => valueAt(files.value(file), ['sandbox', 'enabled']);
  if (isEnabled(SETTINGS) !== true) return false;
  if (isEnabled(LOCAL_SETTINGS) === false) {
    return {
      message: `\`sandbox.enabled\` in ${LOCAL_SETTINGS} switches the project's sandbox off.`,
      repair: 'Remove that setting.',
    };
  }
  if (machine.platform === 'win32') {
    return {
      message: "The project's sandbox does not run on Windows itself.",
      repair: 'Start Claude Code in WSL 2.',
    };
  }

  const missing = Object.entries(SANDBOX_PACKAGES)
    .filter(([program]) => machine.platform === 'linux' && !context.has(program))
    .map(([, name]) => name);
  return (
    missing.length > 0 && {
      message: `The project's sandbox needs ${missing.join(' and ')}, which this machine lacks.`,
      repair: `Install that with your package manager, as in \`sudo apt-get install ${missing.join(' ')}\`.`,
    }
  );
}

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
  return stringAt(install, ['installPath']);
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
