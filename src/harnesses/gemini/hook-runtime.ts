import { valueAt } from '../../files/documents/value.js';
import type { AuditContext } from '../common/audit/model.js';
import type { ToolMatching } from '../common/hooks/matchers.js';
import type { HookRuntime, HookVariable } from '../common/hooks/runtime.js';
import { anything, each, fields, listOf, text, variants } from '../common/validation.js';
import { SETTINGS, SHELL_TOOL } from './files.js';
import { VARIABLES_FILE, variablesIn } from './variables.js';

const matching: ToolMatching = {
  tools: {
    shell: [SHELL_TOOL],
    read: ['read_file'],
    edit: ['replace'],
    write: ['write_file'],
    grep: ['grep_search'],
    glob: ['glob'],
    fetch: ['web_fetch'],
  },
  mcpTool: (server, tool) => `mcp_${server}_${tool}`,
  all: ['', '*'],
};

const handler = variants('type', {
  command: fields({ command: text }, { required: ['command'] }),
  ...each(anything, ['plugin', 'runtime']),
});

export const runtime: HookRuntime = {
  gates: ['BeforeTool'],
  entry: fields({ matcher: text, hooks: listOf(handler) }, { required: ['hooks'] }),
  matching: (event) => (event === 'BeforeTool' || event === 'AfterTool' ? matching : undefined),

  variables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
  quotesVariables: true,
  environment,
  startsBash: true,

  timeout: { keys: ['timeout'], unit: 'milliseconds' },
  refuses: (status) => status > 1,
};

/** It loads the first of the project's two `.env` files, and each user's own variables win. */
function environment({ files, text: textOf }: AuditContext): HookVariable[] {
  const ignoresLocal = valueAt(files.value(SETTINGS), ['advanced', 'ignoreLocalEnv']) === true;
  const file = [VARIABLES_FILE, ...(ignoresLocal ? [] : ['.env'])].find((one) => files.exists(one));
  if (file === undefined) return [];
  return variablesIn(file, textOf(file)).filter(({ name }) => name !== 'PATH');
}
