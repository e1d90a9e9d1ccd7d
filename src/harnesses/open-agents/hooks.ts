import type { HookDialect, HookTable } from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand, rootByGit } from '../common/hooks/entries.js';
import { HOOKS } from './files.js';

const caveat =
  'No agent is documented to read this file, and its format has no `timeout`. It is kept for tools that adopt it.';

const events = {
  pre_tool_use: { name: 'pre_tool_execution', caveat },
  post_tool_use: { name: 'post_tool_execution', caveat },
  before_finish: { name: 'before_finish', caveat },
  after_save: { name: 'after_save', caveat },
};

const table: HookTable = {
  file: HOOKS,
  path: ['hooks'],
  events: Object.values(events).map(({ name }) => name),
};

export const hooks: HookDialect = {
  table,
  events,
  register: (registration) => [
    groupedEntry(table, registration.event, {
      command: hookCommand(registration, rootByGit(registration.prefix)),
    }),
  ],
  tuffFolder: '.agents/hooks',
};
