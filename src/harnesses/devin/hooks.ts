import {
  UNCHECKED_ON_WINDOWS,
  USUAL_EVENTS,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand, wholeSeconds } from '../common/hooks/entries.js';
import { HOOKS } from './files.js';
import { runtime } from './hook-runtime.js';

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
  inPowerShell: UNCHECKED_ON_WINDOWS,
  runtime,
  events: USUAL_EVENTS,

  register: (registration) => [
    groupedEntry(table, registration.event, {
      command: hookCommand(registration, '${DEVIN_PROJECT_DIR:-.}/'),
      timeout: wholeSeconds(registration.hook),
    }),
  ],

  borrows: { from: ['claude'], isRunning: '[ -n "$DEVIN_PROJECT_DIR" ]' },
};
