import {
  ONLY_AFTER_THE_ANSWER,
  UNCHECKED_ON_WINDOWS,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { flatEntry, hookCommand, wholeSeconds } from '../common/hooks/entries.js';
import type { Entry } from '../entry.js';
import { HOOKS } from './files.js';
import { runtime } from './hook-runtime.js';

export const VERSION: Entry = {
  shape: 'key',
  file: HOOKS,
  path: ['version'],
  value: 1,
  auxiliary: true,
};

const table: HookTable = {
  file: HOOKS,
  path: ['hooks'],
  preamble: [VERSION],
  events: [
    'afterAgentResponse',
    'afterAgentThought',
    'afterFileEdit',
    'afterMCPExecution',
    'afterShellExecution',
    'afterTabFileEdit',
    'beforeMCPExecution',
    'beforeReadFile',
    'beforeShellExecution',
    'beforeSubmitPrompt',
    'beforeTabFileRead',
    'postToolUse',
    'postToolUseFailure',
    'preCompact',
    'preToolUse',
    'sessionEnd',
    'sessionStart',
    'stop',
    'subagentStart',
    'subagentStop',
    'workspaceOpen',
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
    stop: { name: 'stop' },
    before_finish: { name: 'stop', caveat: ONLY_AFTER_THE_ANSWER },
    after_save: {
      name: 'afterFileEdit',
      caveat: "It follows the agent's edit tools, and misses a file that a command writes.",
    },
  },

  register: (registration) => [
    flatEntry(table, registration.event, {
      command: hookCommand(registration, './'),
      timeout: wholeSeconds(registration.hook),
    }),
  ],

  borrows: { from: ['claude'], isRunning: '[ -n "$CURSOR_PROJECT_DIR" ]' },
  tuffFolder: '.cursor/hooks',
  inPowerShell: UNCHECKED_ON_WINDOWS,
  caveat: 'Cursor runs hooks only in a trusted workspace.',
};
