import { valueAt } from '../../files/documents/value.js';
import {
  afterEditTools,
  ONLY_AFTER_THE_ANSWER,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { flatEntry, hookCommand, wholeSeconds } from '../common/hooks/entries.js';
import { HOOKS, whyHooksAreUnread } from './files.js';
import { runtime } from './hook-runtime.js';

/** The same for the guard and for the policy's hooks, so that `sync` says it once. */
export const TRUST_STEP =
  'Copilot CLI runs hooks, such as the guard, only in a trusted folder: answer yes when it asks, or pass --trust-folder with -p.';

const table: HookTable = {
  file: HOOKS,
  path: ['hooks'],
  events: [
    'agentStop',
    'errorOccurred',
    'notification',
    'permissionRequest',
    'postToolUse',
    'postToolUseFailure',
    'preCompact',
    'preToolUse',
    'sessionEnd',
    'sessionStart',
    'subagentStart',
    'subagentStop',
    'userPromptSubmitted',
    // Under these names a hook gets a payload like Claude Code's.
    'ErrorOccurred',
    'Notification',
    'PermissionRequest',
    'PostToolUse',
    'PostToolUseFailure',
    'PreCompact',
    'PreToolUse',
    'SessionEnd',
    'SessionStart',
    'Stop',
    'SubagentStart',
    'SubagentStop',
    'UserPromptSubmit',
  ],
};

export const hooks: HookDialect = {
  table,
  runtime,
  events: {
    session_start: { name: 'sessionStart' },
    session_end: { name: 'sessionEnd' },
    pre_tool_use: { name: 'preToolUse' },
    post_tool_use: { name: 'postToolUse' },
    stop: { name: 'agentStop' },
    before_finish: { name: 'agentStop', caveat: ONLY_AFTER_THE_ANSWER },
  },
  instead: afterEditTools('postToolUse', 'edit|create|apply_patch'),

  register: (registration) => [
    flatEntry(table, registration.event, {
      type: 'command',
      bash: hookCommand(registration, './'),
      timeoutSec: wholeSeconds(registration.hook),
    }),
  ],

  // COPILOT_CLI would not do: every program that the agent starts has it, Claude Code included.
  borrows: { from: ['vscode', 'claude'], isRunning: '[ -n "$COPILOT_PROJECT_DIR" ]' },
  unreachable: whyHooksAreUnread,

  disabledBy: (_entry, files) =>
    valueAt(files.value(HOOKS), ['disableAllHooks']) === true
      ? {
          at: { file: HOOKS, path: ['disableAllHooks'] },
          message: '`disableAllHooks` stops the hooks of this file.',
          repair: 'Remove it.',
        }
      : undefined,

  caveat: 'Copilot CLI runs hooks only in a trusted folder.',
  inPowerShell:
    'On Windows the hook does not start, as it needs a POSIX shell. If Claude Code or VS Code has the hook too, Copilot CLI fails on their copy and refuses every call.',
  step: TRUST_STEP,
};
