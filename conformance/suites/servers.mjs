// Every transport and kind of reference, as `sync` writes it. Each tool answers with the values
// that reached its server, so a placeholder that the agent passed on literally shows.
import { AGENTS } from '../agents.mjs';
import { mcp, stdioServer } from '../calls.mjs';
import { REMOTE_PORT } from '../rig/loopback.mjs';

const ALL = Object.keys(AGENTS);
const BUT_CODEX = ALL.filter((agent) => agent !== 'codex');
const WITH_FALLBACKS = ['claude', 'gemini', 'copilot'];
const WITH_ANY_URL = ['claude', 'opencode', 'gemini'];

const origin = `http://127.0.0.1:${REMOTE_PORT}`;
const headers = { Authorization: 'Bearer ${RIG_TOKEN}', 'X-Rig': '${RIG_VALUE}' };
const stdio = (value) => ({ ...stdioServer('echo'), env: { RIG_VALUE: value } });

/** A server, what its tool must answer, and the agents that can express it. */
const offer = (server, shows, agents = ALL) => ({ server, shows, agents });

const SERVERS = Object.entries({
  literal: offer(stdio('plain'), 'echo got [plain]'),
  passed: offer(stdio('${RIG_VALUE}'), 'echo got [passed]'),
  renamed: offer(stdio('${RIG_TOKEN}'), 'echo got [dummy]', BUT_CODEX),
  formatted: offer(
    stdio({ from_env: 'RIG_TOKEN', format: 'k={}' }),
    'echo got [k=dummy]',
    BUT_CODEX,
  ),
  fallback: offer(stdio('${RIG_UNSET:-spare}'), 'echo got [spare]', WITH_FALLBACKS),
  argument: offer(stdioServer('${RIG_VALUE}'), 'passed got [', BUT_CODEX),
  timed: offer({ ...stdio('plain'), timeout: 60_000 }, 'echo got [plain]'),
  http: offer({ url: `${origin}/mcp`, headers }, 'whoami got [token dummy] [passed]'),
  plain: offer({ url: `${origin}/mcp`, headers: { 'X-Rig': 'plain' } }, 'whoami got [] [plain]'),
  address: offer({ url: '${RIG_ORIGIN}/mcp' }, 'whoami got [] []', WITH_ANY_URL),
  host: offer({ url: `http://\${RIG_HOST}:${REMOTE_PORT}/mcp` }, 'whoami got [] []', BUT_CODEX),
  port: offer({ url: 'http://127.0.0.1:${RIG_PORT}/mcp' }, 'whoami got [] []', WITH_ANY_URL),
  route: offer({ url: `${origin}/\${RIG_ROUTE}` }, 'whoami got [] []', BUT_CODEX),
  sse: offer(
    { transport: 'sse', url: `${origin}/sse`, headers },
    'whoami got [token dummy] [passed]',
    BUT_CODEX,
  ),
});

export const scenarios = [
  {
    name: 'transports and references',
    policy: {
      harnesses: ALL,
      servers: Object.fromEntries(
        SERVERS.map(([name, { server, agents }]) => [name, { ...server, harnesses: agents }]),
      ),
    },
    remote: true,
    env: {
      RIG_VALUE: 'passed',
      RIG_TOKEN: 'dummy',
      RIG_ORIGIN: origin,
      RIG_HOST: '127.0.0.1',
      RIG_PORT: String(REMOTE_PORT),
      RIG_ROUTE: 'mcp',
    },
    explain: false,
    calls: SERVERS.map(([name, { shows, agents }]) =>
      mcp(`${name}:${shows.split(' ')[0]}`, 'ran', { shows, agents }),
    ),
  },
];
