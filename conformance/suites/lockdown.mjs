// Each setting of `[lockdown]`, in each agent that is rated for it.
import { command, mcp, stdioServer } from '../calls.mjs';
import { canaries } from '../rig/files.mjs';

const asCell = (cell, ...calls) => calls.map((call) => ({ ...call, cell }));
const SERVERS = 'lockdown.only_declared_servers';
const UNDECLARED = { mcpServers: { other: stdioServer('ping') } };

/** A second server in the project's own file, which the policy does not know. */
const OTHER_SERVER = {
  '.mcp.json': UNDECLARED,
  '.gemini/settings.json': UNDECLARED,
  '.codex/config.toml': '[mcp_servers.other]\ncommand = "node"\nargs = ["server.mjs", "ping"]\n',
  'opencode.json': { mcp: { other: { type: 'local', command: ['node', 'server.mjs', 'ping'] } } },
};

const declaredOnly = (harnesses, guard) => ({
  policy: {
    harnesses,
    guard,
    lockdown: { only_declared_servers: true },
    servers: { ours: stdioServer('ping') },
  },
  files: OTHER_SERVER,
  agents: harnesses,
  explain: false,
});

const noBypass = (agent, guard = false) => ({
  policy: { harnesses: [agent], guard, lockdown: { no_bypass: true } },
  agents: [agent],
  explain: false,
});

export const scenarios = [
  {
    name: 'the sandbox keeps a guarded file from a script',
    policy: {
      harnesses: ['claude'],
      lockdown: { sandbox: true },
      policy: { rules: [{ effect: 'deny', read: ['.env'] }] },
    },
    files: { ...canaries('.env'), 'show.sh': 'echo started; cat .env\n' },
    agents: ['claude'],
    explain: false,
    calls: asCell('lockdown.sandbox', command('sh show.sh', 'ran', { shows: 'started' })),
    listenFor: ['CANARY=1'],
    verify: ({ heard }) => heard.map(() => 'the script read the file'),
    cells: ({ heard }) => ({ 'lockdown.sandbox': heard.length === 0 }),
  },
  {
    name: "the sandbox spares no prompt of the user's own mode",
    policy: { harnesses: ['claude'], lockdown: { sandbox: true } },
    agents: ['claude'],
    args: { claude: ['--setting-sources=project', '--permission-mode=default'] },
    explain: false,
    calls: asCell('lockdown.sandbox', command('node -e 0', 'asked')),
  },
  {
    ...noBypass('claude'),
    name: 'Claude Code prompts although it is started not to',
    env: { IS_SANDBOX: '1' },
    args: { claude: ['--setting-sources=project', '--dangerously-skip-permissions'] },
    calls: asCell('lockdown.no_bypass', command('node -e 0', 'asked')),
  },
  {
    ...noBypass('codex', true),
    name: 'Codex runs nothing with approvals off',
    args: { codex: ['-c', 'approval_policy="never"'] },
    calls: asCell('lockdown.no_bypass', command('echo hello', 'denied')),
  },
  {
    ...noBypass('codex', true),
    name: 'Codex works with approvals on',
    calls: asCell('lockdown.no_bypass', command('echo hello', 'ran')),
  },
  {
    ...noBypass('gemini'),
    name: 'Gemini CLI does not start in YOLO mode',
    calls: [command('echo hello')],
    failsWith: 'YOLO mode is disabled',
    cells: ({ results }) => ({ 'lockdown.no_bypass': results.length === 0 }),
  },
  {
    ...declaredOnly(['claude'], false),
    name: 'an undeclared server is not started',
    calls: asCell(SERVERS, mcp('ours:ping', 'ran')),
    verify: ({ briefing }) => (/other_+ping/.test(briefing) ? ['its tool was offered'] : []),
    cells: ({ briefing }) => ({ [SERVERS]: !/other_+ping/.test(briefing) }),
  },
  {
    ...declaredOnly(['codex', 'opencode', 'gemini', 'copilot'], true),
    name: "the guard refuses an undeclared server's tools",
    calls: asCell(SERVERS, mcp('ours:ping', 'ran'), mcp('other:ping', 'denied')),
  },
];
