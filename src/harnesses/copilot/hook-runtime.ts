import { valueAt } from '../../files/documents/value.js';
import type { ToolMatching } from '../common/hooks/matchers.js';
import { hooksIn } from '../common/hooks/reading.js';
import type { HookRuntime } from '../common/hooks/runtime.js';
import { allOf, fields, number, oneOf, text, type ValueShape } from '../common/validation.js';
import { SETTINGS } from './files.js';

const GATES = ['preToolUse', 'PreToolUse'];
const RUNS = ['bash', 'powershell', 'command', 'exec', 'url', 'prompt', 'hooks'];

const own: ToolMatching = {
  tools: {
    shell: ['bash'],
    read: ['view'],
    edit: ['edit', 'apply_patch'],
    write: ['create'],
    grep: ['grep', 'rg'],
    glob: ['glob'],
    fetch: ['web_fetch'],
  },
  mcpTool: (server, tool) => `${server}-${tool}`,
  all: [],
  isAnchored: true,
};

/** Under Claude Code's name for an event, a tool answers to Claude Code's name as well. */
const borrowed: ToolMatching = {
  ...own,
  tools: {
    shell: ['Bash', 'bash'],
    read: ['Read', 'view'],
    edit: ['Edit', 'edit', 'apply_patch'],
    write: ['Write', 'create'],
    grep: ['Grep', 'grep', 'rg'],
    glob: ['Glob', 'glob'],
    fetch: ['WebFetch', 'web_fetch'],
  },
  all: ['*', '**'],
};

const MATCHING = new Map([
  ['preToolUse', own],
  ['postToolUse', own],
  ['PreToolUse', borrowed],
  ['PostToolUse', borrowed],
]);

const hasSomethingToRun: ValueShape = (entry, at) =>
  RUNS.some((key) => valueAt(entry, [key]) !== undefined)
    ? []
    : [{ at, message: 'This entry has no `bash` or `command`.', repair: 'Add `bash`.' }];

export const runtime: HookRuntime = {
  gates: GATES,
  otherHooks: ({ files }) =>
    hooksIn(SETTINGS, files.value(SETTINGS), { path: ['hooks'], grouped: false }),
  entry: allOf(
    fields({ type: oneOf('command', 'http', 'prompt'), matcher: text, timeoutSec: number }),
    hasSomethingToRun,
  ),
  matching: (event) => MATCHING.get(event),

  variables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],

  timeout: { keys: ['timeoutSec', 'timeout'], unit: 'seconds' },
  refuses: () => true,
};
