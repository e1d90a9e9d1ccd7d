import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { parentOf, resolvePath, segmentsBelow } from '../../lib/portable-path.js';
import type { FileAction, Site } from '../../model/meaning/actions.js';
import { isTypedAs } from '../../model/meaning/commands.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import {
  builtInTool,
  fetchTool,
  fileTool,
  optionalText,
  patchTool,
  requiredText,
  searchTool,
  shellTool,
  splitToolName,
  SYSTEM_SHELL,
  type ToolReader,
} from '../../guard/payload.js';

const TOOLS: NameTable<ToolReader> = {
  bash: shellTool(SYSTEM_SHELL, 'workdir'),
  read: fileTool('read', 'filePath'),
  'write edit multiedit': fileTool('edit', 'filePath'),
  'apply_patch patch': patchTool('patchText'),
  'grep glob': searchTool('path', 'include'),
  webfetch: fetchTool('url'),
  websearch: builtInTool('web_search'),
  task: builtInTool('subagent'),
  // Its own tools, whose names look like a server's.
  'plan_enter plan_exit list_mcp_resources list_mcp_resource_templates read_mcp_resource': () => [],
};

/** The payload is made by the plugin in `guard.ts`. */
export const adapter: GuardAdapter = {
  id: 'opencode',

  read(payload, rulebook) {
    const tool = requiredText(payload, 'tool');
    return {
      calls: rowOf(TOOLS, tool)?.(payload.args) ?? splitToolName(tool, '_', rulebook),
      cwd: optionalText(payload, 'cwd'),
    };
  },

  canAsk: () => false,

  promptsNatively({ rule: { subject }, call, action }, { rulebook, site }) {
    if (action.kind === 'run') return subject.kind === 'command' && isTypedAs(action, subject);
    if (action.kind === 'mcp') {
      return (
        subject.kind === 'mcp' &&
        (!subject.server.includes('*') || rulebook.servers.includes(action.server))
      );
    }
    if (action.kind === 'tool' || action.kind === 'fetch') return call.kind !== 'command';
    return call.kind === action.kind && isSeenByName(action, site);
  },

  results: { read: ({ result, args }) => ({ result, input: args }), replace: (result) => result },

  reply: (answer) => JSON.stringify(answer),
};

/** OpenCode matches a file's name from the git root, and does not follow links. */
function isSeenByName({ path }: FileAction, { root, files }: Site): boolean {
  const below = segmentsBelow(root, resolvePath('/', path));
  const real = below ? [files.realPath(root), ...below].join('/') : resolvePath('/', path);
  return (
    files.realPath(path) === real && files.kind(path) !== 'folder' && isInRepository(root, files)
  );
}

function isInRepository(folder: string, files: Site['files']): boolean {
  if (files.kind(`${folder}/.git`)) return true;
  return parentOf(folder) !== folder && isInRepository(parentOf(folder), files);
}
