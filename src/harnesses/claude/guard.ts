import { firstCommand, portableCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT, SEES_ALL, type GuardWiring } from '../common/guard.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';
import { adapter } from './guard-adapter.js';
import { mask, ROOT_VARIABLES } from './mask.js';

export const guard: GuardWiring = {
  adapter,
  mask,
  file: SETTINGS,
  protects: [LOCAL_SETTINGS],

  register({ mode, toRoot }) {
    // One shell string: Copilot CLI runs this hook too, and fails on the form with `args`.
    const command = portableCommand({ harness: 'claude', toRoot, mode }, ROOT_VARIABLES);
    const first = firstCommand({ harness: 'claude', root: `$CLAUDE_PROJECT_DIR/${toRoot}`, mode });
    const hook = { type: 'command', command, timeout: HOOK_TIMEOUT, onFailure: 'block' };
    return [gateEntry(SETTINGS, 'PreToolUse', '*', hook, first)];
  },

  sees: SEES_ALL,
  asks: true,
  caveats: ({ effect, subject }, hasNative) => [
    hasNative &&
      effect === 'deny' &&
      subject.kind === 'read' &&
      'Its own `Read` rule blocks writing too.',
  ],
  windows: 'Untested. The hook runs in Git Bash and in PowerShell.',
};
