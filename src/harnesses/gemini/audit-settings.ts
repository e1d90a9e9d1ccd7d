import { stringsOf, valueAt } from '../../files/documents/value.js';
import type { AuditContext, Flaw } from '../common/audit/model.js';
import { voidSettings, type VoidSettings } from '../common/audit/void-settings.js';
import { listedNames } from '../../lib/text/wording.js';
import { SETTINGS } from './files.js';

/** Keys of the first layout of the settings, with the ones that replaced them. */
const RENAMED = {
  coreTools: 'tools.core',
  allowMCPServers: 'mcp.allowed',
  excludeMCPServers: 'mcp.excluded',
  sandbox: 'tools.sandbox',
};

const IGNORED: VoidSettings[] = [
  ...Object.entries(RENAMED).map(([key, now]) => ({
    paths: [[key]],
    why: 'is no longer read, so it limits nothing',
    repair: `Write it as \`${now}\`.`,
  })),
  {
    paths: [['admin']],
    why: 'is ignored in a file, so it restricts nobody',
    repair: "Set it in the organisation's admin controls.",
  },
];

export function deadSettings({ files }: AuditContext): Flaw[] {
  return voidSettings(files, SETTINGS, IGNORED);
}

/** `tools.core` denies every tool that it does not name, those of servers too. */
export function hiddenServers({ files }: AuditContext, started: string[]): Flaw[] {
  const path = ['tools', 'core'];
  const settings = files.value(SETTINGS);
  if (!Array.isArray(valueAt(settings, path))) return [];
  const named = [path, ['tools', 'allowed']].flatMap((key) => stringsOf(valueAt(settings, key)));
  const hidden = started.filter(
    (server) =>
      !named.some((tool) => tool === '*' || tool === 'mcp_*' || tool.startsWith(`mcp_${server}_`)),
  );
  if (hidden.length === 0) return [];
  const spellings = hidden.map((server) => `mcp_${server}_*`);
  return [
    {
      at: { file: SETTINGS, path },
      message: `\`tools.core\` denies every tool that it does not list, so the agent gets no tool of ${listedNames(hidden, 'or')}.`,
      repair: `Add ${listedNames(spellings, 'and')} to the list, which also lets them run unasked, or use \`tools.exclude\` instead.`,
      since: '1.1.0',
    },
  ];
}
