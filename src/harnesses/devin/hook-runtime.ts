import type { ToolMatching } from '../common/hooks/matchers.js';
import { hooksIn } from '../common/hooks/reading.js';
import { IN_SECONDS, type HookRuntime } from '../common/hooks/runtime.js';
import { fields, list, text } from '../common/validation.js';
import { CONFIG } from './files.js';

const GATES = ['PreToolUse', 'PermissionRequest'];

const matching: ToolMatching = {
  tools: { shell: ['exec'], edit: ['edit'] },
  mcpTool: (server, tool) => `mcp__${server}__${tool}`,
  all: ['', '*'],
};

export const runtime: HookRuntime = {
  gates: GATES,
  otherHooks: ({ files }) =>
    hooksIn(CONFIG, files.value(CONFIG), { path: ['hooks'], grouped: true }),
  entry: fields({ matcher: text, hooks: list }, { required: ['hooks'] }),
  matching: (event) => ([...GATES, 'PostToolUse'].includes(event) ? matching : undefined),
  variables: ['DEVIN_PROJECT_DIR'],
  timeout: IN_SECONDS,
  refuses: (status) => status === 2,
};
