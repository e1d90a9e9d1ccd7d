import {
  ONLY_AFTER_THE_ANSWER,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand, wholeSeconds } from '../common/hooks/entries.js';
import { HOOKS } from './files.js';

const table: HookTable = {
  file: HOOKS,
  path: [],
  events: [
    'PermissionRequest',
    'PostToolUse',
    'PreToolUse',
    'SessionEnd',
    'SessionStart',
    'Stop',
    'UserPromptSubmit',
  ],
};

export const hooks: HookDialect = {
  table,
  events: {
    session_start: { name: 'SessionStart' },
    session_end: { name: 'SessionEnd' },
    pre_tool_use: { name: 'PreToolUse' },
    post_tool_use: { name: 'PostToolUse' },
    stop: { name: 'Stop' },
    before_finish: { name: 'Stop', caveat: ONLY_AFTER_THE_ANSWER },
  },

  register: (registration) => [
    groupedEntry(table, registration.event, {
      command: hookCommand(registration, '${DEVIN_PROJECT_DIR:-.}/'),
      timeout: wholeSeconds(registration.hook),
    }),
  ],

  borrows: { from: ['claude'], isRunning: '[ -n "$DEVIN_PROJECT_DIR" ]' },
};
