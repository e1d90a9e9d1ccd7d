import { listMcpServers } from '../../mcp/inventory/list.js';
import type { McpServerEntry, UnreadableFile } from '../../mcp/inventory/model.js';
import { oneLine } from '../../../lib/output/safe-text.js';
import { renderTable } from '../../../lib/output/table.js';
import { TEXT_OR_JSON, type Command } from './command.js';

const HEADER = ['Server', 'Agent', 'Scope', 'Transport', 'Starts or reaches'];

export const mcpList: Command = {
  description: 'Lists the MCP servers that each agent is configured with. It prints no secret.',
  options: {
    user: { help: 'Also list your own servers: user, local and plugin scope' },
    format: TEXT_OR_JSON,
  },
  examples: ['checkrein mcp list', 'checkrein mcp list --user --format json'],

  run(invocation, terminal) {
    const { directory, env } = terminal;
    const user = invocation.has('user');
    const unreadable: UnreadableFile[] = [];
    const onUnreadable = (file: UnreadableFile): void => void unreadable.push(file);
    const servers = listMcpServers({ cwd: directory, env, user, onUnreadable });

    if (invocation.value('format') === 'json') {
      terminal.printJson({ version: 1, servers, unreadable });
      return 0;
    }

    for (const { file, reason } of unreadable) terminal.warn(oneLine(`${file}: ${reason}`));
    if (servers.length > 0) terminal.print(renderTable(HEADER, servers.map(row)));
    else if (user) terminal.print('No MCP server was found.');
    else terminal.print('No MCP server was found in this project. `--user` also lists your own.');
    return 0;
  },
};

function row(server: McpServerEntry): string[] {
  const { name, harness, scope, plugin, enabled, transport, command, args = [], url } = server;
  return [
    enabled ? name : `${name} (disabled)`,
    harness,
    plugin ? `${scope} ${plugin}` : scope,
    transport ?? '-',
    url ?? (command === undefined ? 'nothing that it can use' : [command, ...args].join(' ')),
  ];
}
