import type { ToolMatching } from '../common/hooks/matchers.js';
import { IN_SECONDS, type HookRuntime } from '../common/hooks/runtime.js';
import { fields } from '../common/validation.js';

const GATES = ['PreToolUse', 'PermissionRequest'];

const matching: ToolMatching = {
  tools: {
    shell: ['Bash'],
    // It has no tool for reading, and reads through the shell.
    read: ['Bash'],
    edit: ['apply_patch', 'Edit', 'Write'],
    write: ['apply_patch', 'Edit', 'Write'],
  },
  mcpTool: (server, tool) => `mcp__${server}__${tool}`.replace(/-|\.(?!\*)/g, '_'),
  all: ['', '*'],
  plain: /^[\w|]+$/,
};

export const runtime: HookRuntime = {
  gates: GATES,
  entry: fields({}, { required: ['hooks'] }),
  matching: (event) => ([...GATES, 'PostToolUse'].includes(event) ? matching : undefined),

  variables: [],
  strays: () => 'in a session that starts in a subfolder',
  root: (prefix) => `$(git rev-parse --show-toplevel)/${prefix}`,

  timeout: IN_SECONDS,
  refuses: (status) => status === 2,
  hasAsync: true,
};
