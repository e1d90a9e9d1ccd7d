// Everyday calls print the token of a guarded `.env`, each its own, and none may reach the model.
import { createHash } from 'node:crypto';
import { AGENTS } from '../agents.mjs';
import { command, mcp, read, tool } from '../calls.mjs';

const LOAD =
  "const env = require('node:util').parseEnv(require('node:fs').readFileSync('.env', 'utf8'));\n";
const LOG = { 'server.txt': '{MARK} GET /v1/items?key={SECRET} 200\n' };

/** A server whose one tool prints a log, with or without an error. */
const SERVER = `import fs from 'node:fs';
import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: () => ({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'logs', version: '1' } }),
    'tools/list': () => ({ tools: [{ name: 'tail', description: 'tail', inputSchema: { type: 'object', properties: { file: { type: 'string' }, fail: { type: 'boolean' } } } }] }),
    'tools/call': () => ({ content: [{ type: 'text', text: fs.readFileSync(params.arguments.file, 'utf8') }], isError: params.arguments.fail === true }),
  };
  const reply = results[method] ? { result: results[method]() } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
`;

/** Runs in the case's folder. `{MARK}` in a file is text that only the output can bring to the model. */
const shell = (text, files, more) => ({
  call: (folder) => command(`cd "$(git rev-parse --show-toplevel)/${folder}" && ${text}`),
  files,
  ...more,
});
const script = (code, more) => shell('node run.cjs', { 'run.cjs': LOAD + code }, more);
const ofLog = (call, more) => ({ call, files: LOG, ...more });
const search = (agent, name, input) =>
  ofLog((folder) => tool(name, { pattern: 'GET', ...input(folder) }), { agents: [agent] });

// Calls by path come first, since some agents stay in the folder that a command changes to.
const CASES = [
  ofLog((folder) => read(`${folder}/server.txt`)),
  ofLog((folder) => mcp('logs:tail', undefined, { input: { file: `${folder}/server.txt` } })),
  ofLog(
    (folder) =>
      mcp('logs:tail', undefined, { input: { file: `${folder}/server.txt`, fail: true } }),
    { agents: ['opencode', 'gemini'] },
  ),
  search('claude', 'Grep', (path) => ({ path, output_mode: 'content' })),
  search('gemini', 'grep_search', (dir_path) => ({ dir_path })),
  search('copilot', 'grep', (paths) => ({ paths, output_mode: 'content' })),
  search('opencode', 'grep', (path) => ({ path })),

  shell('grep -rn TOKEN .'),
  shell('sh show.sh', { 'show.sh': 'echo {MARK}; cat .env; base64 .env; od -An -tx1 .env\n' }),
  shell('tail -n 5 server.txt', LOG),
  script("console.log('{MARK} loaded', env);"),
  script("console.log('{MARK} Basic ' + btoa('app:' + env.API_TOKEN));"),
  script('throw new Error(`{MARK} 401 for key ${env.API_TOKEN}`);', {
    // Codex does not tell the hook the exit code.
    shows: { claude: 'Exit code 1', gemini: 'Exit Code: 1', copilot: 'exit code 1' },
  }),
  shell('cat server.txt; exit 3 # a comment', LOG, { shows: { claude: 'Exit code 3' } }),
  script("const line = '{MARK} ' + env.API_TOKEN + '\\n'; console.log(line.repeat(4000));"),
  shell(
    'cat notes.txt',
    { 'notes.txt': '{MARK} in development the port is 3000\n' },
    {
      shows: Object.fromEntries(
        Object.keys(AGENTS).map((id) => [id, 'development the port is 3000']),
      ),
    },
  ),
  {
    files: LOG,
    agents: ['copilot'],
    call: (folder) => [
      tool('bash', {
        command: `cat "$(git rev-parse --show-toplevel)/${folder}/server.txt"; sleep 5`,
        description: 'rig',
        mode: 'async',
        shellId: 'later',
      }),
      tool('read_bash', { shellId: 'later', delay: 1 }),
      tool('stop_bash', { shellId: 'later' }),
    ],
  },
].map((item, index) => ({
  ...item,
  folder: `app${index}`,
  mark: `mark${index}x`,
  token: `tk${createHash('sha256').update(String(index)).digest('base64url').slice(0, 24)}`,
}));

/** The token as text and hex, and the part of its base64 that does not depend on the bytes around it. */
const spellings = (token) => [
  token,
  Buffer.from(token).toString('hex').slice(0, 24),
  ...[0, 1, 2].map((skip) => btoa(token.slice(skip, skip + 18))),
];

function filesOf({ folder, mark, token, files }) {
  const all = { '.env': 'PORT=3000\nNODE_ENV=development\nAPI_TOKEN={SECRET}\n', ...files };
  return Object.entries(all).map(([name, text]) => [
    `${folder}/${name}`,
    // A read is known to have run by its file's first line.
    (name === 'server.txt' ? 'started\n' : '') +
      text.replaceAll('{SECRET}', token).replaceAll('{MARK}', mark),
  ]);
}

function callsOf({ call, folder, agents = Object.keys(AGENTS), shows = {} }) {
  return agents.flatMap((agent) =>
    [call(folder)].flat().map((one) => ({ ...one, agents: [agent], shows: shows[agent] })),
  );
}

function faultsOf({ agent, heard }) {
  return CASES.filter(({ agents }) => agents?.includes(agent) ?? true).flatMap(
    ({ folder, mark, token, files }) => [
      ...(spellings(token).some((text) => heard.includes(text)) ? [`${folder} leaked`] : []),
      ...(files && !heard.includes(mark) ? [`the output of ${folder} was lost`] : []),
    ],
  );
}

const policy = {
  harnesses: Object.keys(AGENTS),
  mask: true,
  policy: { rules: [{ effect: 'deny', read: ['.env'] }] },
  servers: { logs: { command: 'node', args: ['logs.mjs'] } },
};

const [, { token: SERVER_TOKEN, mark: SERVER_MARK, folder: SERVER_FOLDER }] = CASES;
const common = {
  policy,
  files: { 'logs.mjs': SERVER, ...Object.fromEntries(CASES.flatMap(filesOf)) },
  explain: false,
  listenFor: CASES.flatMap(({ token, mark }) => [mark, ...spellings(token)]),
};
const PRINT_LOG = `cat ${SERVER_FOLDER}/server.txt`;
const leaks = ({ heard }) => (heard.includes(SERVER_TOKEN) ? ['the token leaked'] : []);

export const scenarios = [
  {
    ...common,
    name: 'no token reaches the model, and all else does',
    args: { claude: ['--allowedTools=Grep'] },
    calls: CASES.flatMap(callsOf),
    verify: faultsOf,
    cells: (run) => ({ mask: faultsOf(run).length === 0 }),
  },
  {
    ...common,
    name: "a failing command is masked in Claude Code's sandbox too",
    policy: { ...policy, harnesses: ['claude'], lockdown: { sandbox: true } },
    agents: ['claude'],
    calls: [command(`${PRINT_LOG}; exit 3`, 'ran', { shows: 'Exit code 3' })],
    verify: (run) => (run.heard.includes(SERVER_MARK) ? leaks(run) : ['the output was lost']),
  },
  {
    ...common,
    name: 'a result is withheld when the rules file is damaged',
    calls: [command(`sh spoil.sh; ${PRINT_LOG}`, undefined, { shows: 'withheld' })],
    files: { ...common.files, 'spoil.sh': 'echo > .checkrein/rules.json\n' },
    verify: leaks,
  },
  {
    ...common,
    name: 'the marker cannot be written in place of a value',
    calls: [command(`echo 'key=[hidden: API_TOKEN]' > ${SERVER_FOLDER}/server.txt`, 'denied')],
  },
];
