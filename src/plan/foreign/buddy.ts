import { valueAt } from '../../files/documents/value.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { loadSources } from '../../policy/load.js';
import { valueIn } from '../../files/workspace/document.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { ForeignSource } from './model.js';
import { recordedServers } from './recorded-servers.js';

const GOLDEN_SET = '.agents/buddy-agent-harness/mcp.toml';
const PROJECTED = '.agents/buddy-agent-harness/mcp.projected.json';

const TARGETS: [HarnessId, string][] = [
  ['claude', '.mcp.json'],
  ['codex', '.codex/config.toml'],
  ['cursor', '.cursor/mcp.json'],
  ['gemini', '.gemini/settings.json'],
];

/** buddy-agent-harness's golden set. As there, a target file that does not exist is no drift. */
export function readBuddy(workspace: Workspace): ForeignSource | undefined {
  if (workspace.kind(GOLDEN_SET) === undefined) return undefined;
  const { policy, problems } = loadSources(workspace, [GOLDEN_SET], []);
  const projected = valueIn(workspace, PROJECTED, 'json');

  return {
    regenerate: '`buddy-agent-harness mcp project --write`',
    files: [GOLDEN_SET],
    installs: TARGETS.filter(([, file]) => workspace.kind(file) !== undefined).map(
      ([harness, file]) => ({
        harness,
        rules: [],
        servers: policy.servers,
        lastWritten: recordedServers(workspace, GOLDEN_SET, {
          servers: valueAt(projected, ['targets', file]) ?? {},
        }),
      }),
    ),
    acceptances: [],
    written: [],
    drift: [],
    toolServers: [],
    problems,
    serversIn: (earlier) => loadSources(earlier, [GOLDEN_SET], []).policy.servers,
  };
}
