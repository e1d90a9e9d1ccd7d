import { valueAt } from '../../files/documents/value.js';
import type { Flaw } from '../common/audit/model.js';
import {
  UNCHECKED_ON_WINDOWS,
  USUAL_EVENTS,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { flatEntry, hookCommand, wholeSeconds } from '../common/hooks/entries.js';
import { IN_SECONDS } from '../common/hooks/runtime.js';
import type { HarnessFiles } from '../config-file.js';
import { HOOKS, SETTINGS } from './files.js';

const OFF_SWITCHES = [['chat.useHooks'], ['chat.hookFilesLocations', '.github/hooks']];

const table: HookTable = {
  file: HOOKS,
  path: ['hooks'],
  events: [
    'PostToolUse',
    'PreCompact',
    'PreToolUse',
    'SessionStart',
    'Stop',
    'SubagentStart',
    'SubagentStop',
    'UserPromptSubmit',
  ],
};

export const hooks: HookDialect = {
  table,
  inPowerShell: UNCHECKED_ON_WINDOWS,
  runtime: {
    gates: ['PreToolUse', 'preToolUse'],
    translatesEvents: true,
    variables: [],
    timeout: IN_SECONDS,
    refuses: (status) => status === 2,
  },
  events: { ...USUAL_EVENTS, session_end: undefined },

  register: (registration) => [
    flatEntry(table, registration.event, {
      type: 'command',
      command: hookCommand(registration, './'),
      timeout: wholeSeconds(registration.hook),
    }),
  ],

  // It documents no variable of its own, so it is known by lacking those of the others.
  borrows: {
    from: ['copilot', 'claude'],
    isRunning: '[ -z "$CLAUDE_PROJECT_DIR$COPILOT_PROJECT_DIR$DEVIN_PROJECT_DIR" ]',
  },

  disabledBy: (_entry, files) => offSwitch(files),

  caveat: 'Hooks are a preview, which an organisation can switch off.',
};

export function offSwitch(files: HarnessFiles): Flaw | undefined {
  const path = OFF_SWITCHES.find((key) => valueAt(files.value(SETTINGS), key) === false);
  return (
    path && {
      at: { file: SETTINGS, path },
      message: `\`${path[0]}\` keeps the hooks in .github/hooks from loading.`,
      repair: 'Remove it.',
    }
  );
}
