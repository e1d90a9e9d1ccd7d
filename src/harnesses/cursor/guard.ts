import { firstCommand, portableCommand } from '../common/guard-lines.js';
import { HOOK_TIMEOUT, SEES_ALL, type GuardWiring } from '../common/guard.js';
import { unsupported } from '../common/unsupported.js';
import type { Entry } from '../entry.js';
import { HOOKS } from './files.js';
import { adapter, PASS } from './guard-adapter.js';
import { VERSION } from './hooks.js';

/** Only the second one is told an MCP tool's server. */
const EVENTS = ['preToolUse', 'beforeMCPExecution'];

const NO_WEB_HOOK = unsupported('No hook is documented to run before its web tools.');

export const guard: GuardWiring = {
  adapter,
  mask: unsupported("Its hooks are documented to replace only an MCP tool's output."),
  file: HOOKS,
  protects: [],

  register({ mode, toRoot }) {
    const line = { harness: 'cursor', mode, withoutNode: PASS };
    const command = portableCommand({ ...line, toRoot });
    const value = { command, timeout: HOOK_TIMEOUT, failClosed: true };
    const formerly = [{ ...value, command: firstCommand({ ...line, root: toRoot }) }];
    return [
      VERSION,
      ...EVENTS.map((event): Entry => ({
        shape: 'item',
        file: HOOKS,
        path: ['hooks', event],
        value,
        formerly,
      })),
    ];
  },

  sees: { ...SEES_ALL, web_search: NO_WEB_HOOK, web_fetch: NO_WEB_HOOK },
  asks: false,
  caveats: ({ subject }) => [
    subject.kind === 'mcp' && "Cursor's cloud agents run no hook that names an MCP server.",
    subject.kind === 'fetch' && 'No hook is documented to run before its fetch tool.',
  ],
  windows: 'Untested. The hook runs in PowerShell too.',
};
