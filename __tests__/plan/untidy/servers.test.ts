import { expect, test } from '@jest/globals';
import { deny, listing, server } from '../../support/policies.js';
import { folder } from '../../support/repository.js';
import { CODEX, POLICY, synced, syncIn } from './support.js';

const DOCS = server('docs', { command: 'x' });

test.each([
  ['docs:purge', 'disabled_tools = ["mine"]'],
  ['docs:*', 'enabled_tools = ["mine"]'],
])('a server that goes with its rule %s leaves no half of an entry', (mcp, line) => {
  const project = synced(listing('codex') + DOCS);
  project.replace(CODEX, 'command =', `${line}\ncommand =`);
  project.write(POLICY, listing('codex') + DOCS + deny({ mcp }));
  syncIn(project);

  project.write(POLICY, listing('codex'));
  expect(syncIn(project).findings).toEqual([]);
  expect(project.exists(CODEX)).toBe(false);
});

test("Copilot CLI's servers at the top of .mcp.json are not hidden behind a new `mcpServers`", () => {
  const project = folder({
    [POLICY]: listing('claude', 'copilot') + DOCS,
    '.mcp.json': { mine: { command: 'y' } },
  });
  const { status, findings } = syncIn(project, { acceptUnenforced: false });
  expect(status).toBe('refused');
  expect(findings[0].repair).toContain('Move those servers under `mcpServers`');
});

test('Zed gets a timeout in whole seconds', () => {
  const project = synced(listing('zed') + server('docs', { command: 'x', timeout: 1500 }));
  expect(project.json('.zed/settings.json').context_servers.docs.timeout).toBe(2);
  expect(syncIn(project)).toMatchObject({ findings: [], changes: [] });
});
