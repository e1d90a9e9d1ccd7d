import { valueAt } from '../../files/documents/value.js';
import type { ToolMatching } from '../common/hooks/matchers.js';
import { IN_SECONDS, type HookRuntime } from '../common/hooks/runtime.js';

const TOOL_EVENTS = ['preToolUse', 'postToolUse', 'postToolUseFailure'];

const matching: ToolMatching = {
  tools: { shell: ['Shell'], read: ['Read'], edit: ['Write'], write: ['Write'], grep: ['Grep'] },
  mcpTool: (_server, tool) => `MCP:${tool}`,
  all: ['', '*'],
};

export const runtime: HookRuntime = {
  gates: ['preToolUse', 'beforeShellExecution', 'beforeMCPExecution', 'beforeReadFile'],
  matching: (event) => (TOOL_EVENTS.includes(event) ? matching : undefined),

  variables: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],

  timeout: IN_SECONDS,
  refuses: (status, handler) => status === 2 || valueAt(handler, ['failClosed']) === true,

  handlerFlaws(handler, at, event) {
    const matcher = valueAt(handler, ['matcher']);
    if (event !== 'beforeShellExecution' || (matcher !== 'Bash' && matcher !== 'Shell')) return [];
    return [
      {
        at,
        message: `Under \`${event}\` a matcher is tried on the command's text, so \`${matcher}\` misses ordinary commands.`,
        repair: 'Leave `matcher` out.',
      },
    ];
  },
};
