import { join } from 'node:path';
import { userTable, type LocalSetup, type Machine, type UserTable } from '../common/machine.js';

export const localSetup: LocalSetup = {
  programs: ['cursor', 'cursor-agent'],
  folder: ({ home }) => join(home, '.cursor'),

  obstacles: ({ guarded }) => [
    guarded && {
      message:
        'Cursor runs the guard only in a trusted workspace, and started from a dock or menu it may not find `node`. checkrein can see neither.',
      repair: "Trust the workspace, and look for errors in Cursor's Hooks output.",
      uncertain: true,
    },
  ],
};

export function userServers(machine: Machine): UserTable[] {
  return [userTable(join(machine.home, '.cursor/mcp.json'), 'mcpServers')];
}
