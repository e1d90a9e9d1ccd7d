// Made-up rules and servers in any number, spelt for checkrein and for rulesync.

const HARNESSES = ['claude', 'codex', 'opencode', 'gemini', 'copilot'];
const PROGRAMS = ['git', 'kubectl', 'terraform', 'npm', 'docker'];

/** The reference policy of the conformance suite, as data. */
export const REFERENCE = {
  rules: [
    { effect: 'deny', command: ['git', 'push', '--force'] },
    { effect: 'deny', read: ['.env', 'secrets/**'] },
    { effect: 'ask', command: ['terraform', 'apply'] },
    { effect: 'deny', mcp: 'github:delete_*' },
    { effect: 'deny', edit: ['infra/prod/'] },
  ],
  servers: {
    github: { command: 'node', args: ['server.mjs', 'get_repo', 'delete_repo', 'delete_branch'] },
  },
};

/** The reference policy's mix of rules, with five rules to a server. */
export function workload(ruleCount) {
  const servers = Array.from({ length: ruleCount / 5 }, (_, n) => [`server-${n}`, server(n)]);
  return {
    rules: servers.flatMap(([name], n) => fiveRules(n, name)),
    servers: Object.fromEntries(servers),
  };
}

function fiveRules(n, serverName) {
  const program = PROGRAMS[n % PROGRAMS.length];
  return [
    { effect: 'deny', command: [program, `task-${n}`, '--force'], reason: `Reason ${n}.` },
    { effect: 'deny', read: [`.env-${n}`, `secrets-${n}/**`] },
    { effect: 'ask', command: [`tool-${n}`, 'apply'] },
    { effect: 'deny', mcp: `${serverName}:delete_all` },
    { effect: 'deny', edit: [`infra/prod-${n}/`] },
  ];
}

function server(n) {
  return n % 2 === 0
    ? { command: 'node', args: [`servers/${n}.mjs`, '--stdio'], env: { LOG_LEVEL: 'warn' } }
    : { url: `https://mcp.example.com/${n}`, headers: { Authorization: 'Bearer ${MCP_TOKEN}' } };
}

export function asPolicy({ rules, servers }, { guard }) {
  return { harnesses: HARNESSES, guard, policy: { rules }, servers };
}

/** The files of a rulesync project, by path. */
export function asRulesync({ rules, servers }) {
  const permission = {};
  for (const rule of rules) {
    for (const [tool, pattern] of permissionsOf(rule)) {
      (permission[tool] ??= {})[pattern] = rule.effect;
    }
  }
  return {
    'rulesync.jsonc': {
      // It has no Gemini CLI, and this is the nearest that it has.
      targets: ['claudecode', 'codexcli', 'opencode', 'antigravity-cli', 'copilotcli'],
      features: ['permissions', 'mcp'],
    },
    '.rulesync/permissions.json': { permission },
    '.rulesync/mcp.json': { mcpServers: servers },
  };
}

function permissionsOf({ command, read = [], edit = [], mcp }) {
  if (command) return [['bash', `${command.join(' ')} *`]];
  if (mcp) return [[`mcp__${mcp.replace(':', '__')}`, '*']];
  const patterns = (tool, paths) => paths.map((path) => [tool, path.replace(/\/$/, '/**')]);
  return [...patterns('read', read), ...patterns('edit', edit)];
}
