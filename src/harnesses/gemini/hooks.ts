import { singleQuoted } from '../../lib/text/shell-quote.js';
import { itemsOf, valueAt, type Value } from '../../files/documents/value.js';
import {
  afterEditTools,
  UNCHECKED_ON_WINDOWS,
  ONLY_AFTER_THE_ANSWER,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand } from '../common/hooks/entries.js';
import { SETTINGS } from './files.js';
import { runtime } from './hook-runtime.js';

const DISABLED = ['hooksConfig', 'disabled'];

const table: HookTable = {
  file: SETTINGS,
  path: ['hooks'],
  events: [
    'AfterAgent',
    'AfterModel',
    'AfterTool',
    'BeforeAgent',
    'BeforeModel',
    'BeforeTool',
    'BeforeToolSelection',
    'Notification',
    'PreCompress',
    'SessionEnd',
    'SessionStart',
  ],
};

export const hooks: HookDialect = {
  table,
  inPowerShell: UNCHECKED_ON_WINDOWS,
  runtime,
  events: {
    session_start: { name: 'SessionStart' },
    session_end: { name: 'SessionEnd' },
    pre_tool_use: { name: 'BeforeTool' },
    post_tool_use: { name: 'AfterTool' },
    stop: { name: 'AfterAgent' },
    before_finish: { name: 'AfterAgent', caveat: ONLY_AFTER_THE_ANSWER },
  },
  instead: afterEditTools('AfterTool', 'write_file|replace'),

  register(registration) {
    const { hook, event, mark, toRoot } = registration;
    const once = hook.event === 'session_end' ? oncePerSession(mark) : '';
    return [
      groupedEntry(table, event, {
        name: mark,
        command: once + hookCommand(registration, `./${toRoot}`, unexpanded),
        timeout: hook.timeout && Math.ceil(hook.timeout * 1000),
      }),
    ];
  },

  disabledBy({ value }, files) {
    const names = itemsOf(valueAt(value, ['hooks'])).map(hookName);
    const disabled = itemsOf(valueAt(files.value(SETTINGS), DISABLED));
    const index = disabled.findIndex((name) => names.includes(name));
    if (index < 0) return undefined;
    return {
      at: { file: SETTINGS, path: [...DISABLED, index] },
      message: '`hooksConfig.disabled` names a hook of the policy.',
      repair: 'Take the hook off this list.',
    };
  },

  caveat:
    'A session that starts in a subfolder has hooks only if `folders` in the policy names it. Under `--acp`, as editors start Gemini CLI, a hook cannot stop a call.',
};

/** What `hooksConfig.disabled` knows a handler by. */
export function hookName(handler: Value): Value | undefined {
  return valueAt(handler, ['name']) ?? valueAt(handler, ['command']);
}

/** Gemini CLI pastes a value over each `$NAME` in its settings, whatever quotes surround it. */
function unexpanded(text: string): string {
  return singleQuoted(text).replaceAll('$', () => "$''");
}

/** Gemini CLI reports the end of one session up to three times. The first makes the folder. */
function oncePerSession(mark: string): string {
  const folder = `"\${TMPDIR:-/tmp}/${mark}-$PPID-$GEMINI_SESSION_ID"`;
  return `mkdir ${folder} 2>/dev/null || [ ! -d ${folder} ] || exit 0; `;
}
