// Claude Code and Gemini CLI, started in a package's folder, have the root's policy only through `folders`.
import { command, mcp, read, stdioServer } from '../calls.mjs';

const agents = ['claude', 'gemini'];
const rules = [
  { effect: 'deny', command: ['git', 'push'] },
  { effect: 'deny', read: ['packages/api/keys/**', 'vault/**'] },
];
const common = {
  agents,
  startIn: 'packages/api',
  explain: false,
  files: { 'packages/api/README.md': '' },
};
const folders = ['packages/*'];

export const scenarios = [
  {
    ...common,
    name: 'without folders',
    policy: { harnesses: agents, policy: { rules } },
    calls: [command('git push', 'ran')],
  },
  {
    ...common,
    name: 'with folders',
    policy: {
      harnesses: agents,
      folders,
      policy: { rules: [...rules, { effect: 'deny', mcp: 'db:drop' }] },
      servers: { db: { ...stdioServer(), args: ['../../server.mjs', 'query', 'drop'] } },
    },
    calls: [
      command('git push', 'denied'),
      read('packages/api/keys/a.txt', 'denied'),
      read('packages/api/vault/a.txt', 'ran'),
      mcp('db:query', 'ran'),
      mcp('db:drop', 'denied'),
    ],
  },
  {
    ...common,
    name: 'with folders and the guard',
    policy: { harnesses: agents, folders, guard: true, policy: { rules } },
    calls: [
      command('git -C . push', 'denied'),
      command('cat ../../vault/a.txt', 'denied'),
      command('true', 'ran'),
    ],
  },
];
