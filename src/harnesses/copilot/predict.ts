import type { Predictor } from '../common/prediction/model.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import { effectiveFiles } from '../config-file.js';
import { SETTINGS } from './files.js';
import { servers } from './servers.js';

/** Its project files can withhold a server or a tool, and nothing else. */
export const predict: Predictor = (files) => {
  const loaded = new Map(
    effectiveFiles(files).map(({ path, document }) => [path, document?.value]),
  );
  const settings = switchesAt(loaded.get(SETTINGS), SETTINGS, []);
  const table = servers.tables(files).at(-1);

  return (call) => {
    if (call.kind !== 'mcp' || !table) return undefined;
    const entry = switchesAt(loaded.get(table.file), table.file, [...table.path, call.server]);
    return (
      settings.barring('disabledMcpServers', call.server) ??
      entry.set('disabled', true) ??
      entry.barring('excludeTools', call.tool) ??
      entry.limiting('tools', call.tool, '*')
    );
  };
};
