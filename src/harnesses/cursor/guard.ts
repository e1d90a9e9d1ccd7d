import { HOOK_TIMEOUT, shellCommand, type GuardWiring } from '../common/guard.js';
import type { Entry } from '../entry.js';
import { HOOKS } from './files.js';
import { adapter, PASS } from './guard-adapter.js';
import { VERSION } from './hooks.js';

/** Only the second one is told an MCP tool's server. */
const EVENTS = ['preToolUse', 'beforeMCPExecution'];

export const guard: GuardWiring = {
  adapter,
  file: HOOKS,
  protects: [],

  register({ mode, toRoot }) {
    const withoutNode = `{ echo '${PASS}'; exit 0; }`;
    const command = shellCommand({ harness: 'cursor', root: toRoot, mode, withoutNode });
    const value = { command, timeout: HOOK_TIMEOUT, failClosed: true };
    return [
      VERSION,
      ...EVENTS.map((event): Entry => ({
        shape: 'item',
        file: HOOKS,
        path: ['hooks', event],
        value,
      })),
    ];
  },

  sees: { command: true, read: true, edit: true, mcp: true },
  asks: false,
  caveats: ({ subject }) => [
    subject.kind === 'mcp' && "Cursor's cloud agents run no hook that names an MCP server.",
  ],
  windows:
    'Untested. It has no Windows form, and refuses every call if its shell cannot run a POSIX command.',
};
