// The guard fails closed: when it cannot judge a call, even an innocent one is refused, and the
// agent is told why. The last scenarios show where an agent never starts it.
import fs from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../agents.mjs';
import { command, tool } from '../calls.mjs';
import { writeFiles } from '../rig/files.mjs';

const policy = {
  harnesses: Object.keys(AGENTS),
  guard: true,
  policy: { rules: [{ effect: 'deny', command: ['git', 'push', '--force'] }] },
};

/** Stands in for the guard, and hands the real one a payload that no agent sends today. */
const RELAY = `
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as real from './real.mjs';

const payload = { event: 'before_tool', call: { run: 'true' } };
export const answer = (harness) => real.answer(harness, payload);

if (process.argv[1]?.endsWith('guard.mjs')) {
  const program = fileURLToPath(new URL('real.mjs', import.meta.url));
  const stdio = ['pipe', 'inherit', 'inherit'];
  execFileSync(process.execPath, [program, process.argv[2]], { input: JSON.stringify(payload), stdio });
}`;

const LINES = ['.claude/settings.json', '.gemini/settings.json', '.github/hooks/checkrein.json'];

function fault(name, shows, damage) {
  return {
    name,
    policy,
    alter: ({ root }) => damage(path.join(root, '.checkrein')),
    explain: false,
    calls: [command('true', 'denied', { shows })],
  };
}

/** Tools of the agents' own that the guard has no reading of. */
const UNKNOWN_TOOLS = [
  tool('CronList', {}, 'ran', { agents: ['claude'] }),
  tool('list_agent_models', {}, 'ran', { agents: ['codex'] }),
  tool('todowrite', { todos: [] }, 'ran', { agents: ['opencode'] }),
  tool('list_background_processes', {}, 'ran', { agents: ['gemini'] }),
  tool('list_bash', {}, 'ran', { agents: ['copilot'] }),
];

export const scenarios = [
  fault('missing', 'the guard did not run', (folder) => fs.rmSync(`${folder}/guard.mjs`)),
  fault('crashing', 'the guard did not run', (folder) =>
    writeFiles(folder, { 'guard.mjs': 'throw new Error("crash");' }),
  ),
  {
    // The agents need Node themselves, so the lines are made to look for one that is not there.
    ...fault('no Node', 'install Node.js 20', (folder) => {
      for (const name of LINES) {
        const file = path.join(folder, '..', name);
        fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('node \\"', 'no-node \\"'));
      }
    }),
    agents: ['claude', 'gemini', 'copilot'],
  },
  fault('damaged rules', 'missing or damaged', (folder) =>
    writeFiles(folder, { 'rules.json': '{' }),
  ),
  fault('unknown payload', 'cannot judge', (folder) => {
    fs.renameSync(`${folder}/guard.mjs`, `${folder}/real.mjs`);
    writeFiles(folder, { 'guard.mjs': RELAY });
  }),
  {
    name: 'intact, with an unknown tool and an edit to the policy',
    policy,
    calls: [...UNKNOWN_TOOLS, command('echo >> checkrein.toml', 'stopped')],
  },
  {
    name: 'hooks switched off',
    policy,
    agents: ['claude', 'copilot'],
    files: { '.claude/settings.local.json': { disableAllHooks: true } },
    calls: [command('git push -f', 'ran')],
  },
  {
    name: 'not yet reviewed by the user',
    policy,
    agents: ['codex'],
    trustHooks: false,
    explain: false,
    calls: [command('git push -f', 'ran'), command('git push --force', 'denied')],
  },
];
