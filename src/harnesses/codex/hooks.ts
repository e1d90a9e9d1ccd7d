import {
  afterEditTools,
  USUAL_EVENTS,
  type HookDialect,
  type HookTable,
} from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand, rootByGit, wholeSeconds } from '../common/hooks/entries.js';
import { HOOKS } from './files.js';
import { runtime } from './hook-runtime.js';
import { EVENT_NAMES } from './validate.js';

/** The same for the guard and for the policy's hooks, so that `sync` says it once. */
export const TRUST_STEP =
  'Codex skips a new or changed hook, such as the guard, until you trust it: start `codex` in this project, and approve it under /hooks. Each teammate does the same.';

/** Seconds. Codex warns of a longer timeout at each start, and allows only one by default. */
const LONGEST_AT_THE_END = 3;

const table: HookTable = { file: HOOKS, path: ['hooks'], events: EVENT_NAMES };

export const hooks: HookDialect = {
  table,
  runtime,
  events: {
    ...USUAL_EVENTS,
    session_end: {
      name: 'SessionEnd',
      caveat: `Codex ends it after ${LONGEST_AT_THE_END} seconds at the most.`,
    },
  },
  instead: afterEditTools('PostToolUse', 'apply_patch'),

  register(registration) {
    const { hook, event, prefix } = registration;
    const command = hookCommand(registration, rootByGit(prefix));
    const stated = wholeSeconds(hook);
    const timeout =
      hook.event === 'session_end' ? Math.min(stated ?? Infinity, LONGEST_AT_THE_END) : stated;
    return [groupedEntry(table, event, { command, timeout })];
  },

  tuffFolder: '.agents/hooks',
  caveat: 'Codex skips a hook until each user has trusted it.',
  step: TRUST_STEP,
};
