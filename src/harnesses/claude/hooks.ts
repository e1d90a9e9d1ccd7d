import {
  afterEditTools,
  USUAL_EVENTS,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand } from '../common/hooks/entries.js';
import { SETTINGS } from './files.js';
import { runtime } from './hook-runtime.js';

const table: HookTable = {
  file: SETTINGS,
  path: ['hooks'],
  events: [
    'ConfigChange',
    'CwdChanged',
    'Elicitation',
    'ElicitationResult',
    'FileChanged',
    'InstructionsLoaded',
    'Notification',
    'PermissionDenied',
    'PermissionRequest',
    'PostCompact',
    'PostToolBatch',
    'PostToolUse',
    'PostToolUseFailure',
    'PreCompact',
    'PreToolUse',
    'SessionEnd',
    'SessionStart',
    'Setup',
    'Stop',
    'StopFailure',
    'SubagentStart',
    'SubagentStop',
    'TaskCompleted',
    'TaskCreated',
    'TeammateIdle',
    'UserPromptExpansion',
    'UserPromptSubmit',
    'WorktreeCreate',
    'WorktreeRemove',
  ],
};

export const hooks: HookDialect = {
  table,
  runtime,
  events: USUAL_EVENTS,
  instead: afterEditTools('PostToolUse', 'Edit|Write'),

  register(registration) {
    const { hook, event, toRoot } = registration;
    // A hook starts wherever the agent last changed folder to.
    const command = hookCommand(registration, `\${CLAUDE_PROJECT_DIR:-.}/${toRoot}`);
    return [groupedEntry(table, event, { command, timeout: hook.timeout })];
  },

  tuffFolder: '.claude/hooks',
  caveat:
    'A session that starts in a subfolder has hooks only if `folders` in the policy names it.',
};
