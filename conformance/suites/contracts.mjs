// An agent runs a contract's command, which prints its secrets in several spellings.
import { AGENTS } from '../agents.mjs';
import { mcp } from '../calls.mjs';

const FROM_ENV = ['plum', 'Tree+9', 'walker'].join('/');
// Gemini CLI loads `.env` itself, and would drop `$ner` from this one.
const FROM_FILE = ['pear', 'Wood+7', 'run$ner'].join('/');

const SPELLINGS = [FROM_ENV, FROM_FILE].flatMap((secret) => [
  secret,
  btoa(secret),
  Buffer.from(secret).toString('hex'),
  encodeURIComponent(secret),
]);

const MIGRATE = `const secrets = [process.env.RIG_PASSWORD, process.env.RIG_KEY];
console.log('migrated with secrets of length', secrets.map((secret) => secret.length).join());
for (const secret of secrets) {
  console.log(secret, btoa(secret), Buffer.from(secret).toString('hex'), encodeURIComponent(secret));
}
`;
const PROOF = `migrated with secrets of length ${FROM_ENV.length},${FROM_FILE.length}`;

/** Copilot CLI has no rule of its own that asks. */
const ASKING = ['claude', 'codex', 'opencode', 'gemini'];

const RUN = 'checkrein-migrate:run_contract_command';
const input = { command: ['node', 'migrate.mjs'] };

const scenario = {
  policy: {
    harnesses: Object.keys(AGENTS),
    contracts: {
      migrate: {
        commands: [input.command],
        secrets: ['RIG_PASSWORD', 'RIG_KEY'],
        secrets_from: '.env',
      },
    },
  },
  files: { 'migrate.mjs': MIGRATE, '.env': `RIG_KEY=${FROM_FILE}\n`, 'app/notes.txt': '' },
  env: { RIG_PASSWORD: FROM_ENV },
  explain: false,
  calls: [
    mcp('checkrein-migrate:contract_status', 'ran', { shows: 'available' }),
    mcp('checkrein-migrate:show_exec_plan', 'ran', { input, shows: 'wouldRun' }),
    mcp(RUN, 'ran', { input, shows: PROOF }),
  ],

  // The proof shows that the listening works.
  listenFor: [PROOF, ...SPELLINGS],
  verify: ({ heard }) => [
    ...(heard.includes(PROOF) ? [] : ["the model never received the command's output"]),
    ...heard.filter((text) => text !== PROOF).map((text) => `the model received ${text}`),
  ],
};

export const scenarios = [
  { ...scenario, name: 'a secret never reaches the model' },
  {
    ...scenario,
    name: 'an ask rule confirms each run',
    policy: {
      ...scenario.policy,
      harnesses: ASKING,
      policy: { rules: [{ effect: 'ask', mcp: RUN }] },
    },
    agents: ASKING,
    calls: [mcp(RUN, 'asked', { input })],
    verify: undefined,
  },
  // Gemini CLI reads no settings above the folder that it starts in.
  {
    ...scenario,
    name: 'the same from a subfolder',
    startIn: 'app',
    agents: ['claude', 'codex', 'opencode', 'copilot'],
  },
];
