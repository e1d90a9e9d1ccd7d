import { join } from 'node:path';
import { pairsOf, valueAt } from '../../files/documents/value.js';
import {
  userTable,
  xdgConfig,
  type LocalSetup,
  type Machine,
  type Obstacle,
  type UserTable,
} from '../common/machine.js';

const folder = (machine: Machine): string => join(xdgConfig(machine), 'opencode');

/** OpenCode has no folder trust. */
export const localSetup: LocalSetup = {
  programs: ['opencode'],
  folder,

  obstacles({ machine, hooked }) {
    const isOn = (name: string): boolean => /^(?:true|1)$/i.test(machine.env[name] ?? '');
    const variable = (name: string, effect: string): Obstacle => ({
      message: `\`${name}\` is set, ${effect}.`,
      repair: 'Unset it.',
    });

    return [
      isOn('OPENCODE_DISABLE_PROJECT_CONFIG') &&
        variable(
          'OPENCODE_DISABLE_PROJECT_CONFIG',
          "so OpenCode loads none of the project's rules or plugins",
        ),
      hooked &&
        isOn('OPENCODE_PURE') &&
        variable('OPENCODE_PURE', "so OpenCode skips the guard and the policy's hooks"),
      ...['OPENCODE_PERMISSION', 'OPENCODE_CONFIG_CONTENT'].map(
        (name) =>
          !!machine.env[name] && {
            ...variable(name, "and outranks the project's permission rules"),
            uncertain: true,
          },
      ),
      ...['opencode.json', 'opencode.jsonc'].flatMap((name) =>
        agentOverrides(join(folder(machine), name), machine),
      ),
    ];
  },
};

function agentOverrides(file: string, machine: Machine): Obstacle[] {
  return pairsOf(valueAt(machine.readJson(file), ['agent']))
    .filter(([, agent]) => valueAt(agent, ['permission']) !== undefined)
    .map(([name]) => ({
      message: `The permissions of the agent \`${name}\` in ${file} outrank the project's permission rules.`,
      repair: 'Make sure that they allow nothing that the policy denies or asks about.',
      uncertain: true,
    }));
}

export function userServers(machine: Machine): UserTable[] {
  const { OPENCODE_CONFIG: extraFile, OPENCODE_CONFIG_DIR: extraFolder } = machine.env;
  const configsIn = (place: string): string[] =>
    ['opencode.json', 'opencode.jsonc'].map((name) => join(place, name));

  return [
    join(folder(machine), 'config.json'),
    ...configsIn(folder(machine)),
    ...(extraFile ? [extraFile] : []),
    ...(extraFolder ? configsIn(extraFolder) : []),
  ].map((file) => userTable(file, 'mcp'));
}
