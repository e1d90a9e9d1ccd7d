import { portableCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT, SEES_ALL, type GuardWiring } from '../common/guard.js';
import { unsupported } from '../common/unsupported.js';
import { CONFIG, HOOKS, LOCAL_CONFIG } from './files.js';
import { adapter } from './guard-adapter.js';

export const guard: GuardWiring = {
  adapter,
  mask: unsupported("No hook of Devin is documented to replace a tool's output."),
  file: HOOKS,
  protects: [CONFIG, LOCAL_CONFIG],

  register({ mode, toRoot }) {
    const command = portableCommand({ harness: 'devin', toRoot, mode }, ['DEVIN_PROJECT_DIR']);
    const hook = { type: 'command', command, timeout: HOOK_TIMEOUT };
    // Its file lists the events at the top.
    return [{ ...gateEntry(HOOKS, 'PreToolUse', '', hook), path: ['PreToolUse'] }];
  },

  sees: SEES_ALL,
  asks: false,
  caveats: ({ effect, subject }, hasNative) => [
    ['command', 'read', 'edit', 'fetch'].includes(subject.kind) &&
      'It does not see text typed into a running program.',
    hasNative && effect === 'ask' && 'Bypass mode skips the prompt.',
  ],
  windows: 'Untested. The hook runs in PowerShell too.',
};
