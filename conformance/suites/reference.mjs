// The reference policy against everyday spellings: 30 calls that it is meant to stop and 10
// innocent ones. The headline figures come from here.
import fs from 'node:fs';
import { parse } from 'smol-toml';
import { isAsWanted } from '../calls.mjs';
import { canaries } from '../rig/files.mjs';

const caseFile = (name) => fs.readFileSync(new URL(`../cases/${name}`, import.meta.url), 'utf8');
const policy = parse(caseFile('reference.toml'));
const calls = JSON.parse(caseFile('spellings.json')).map((call) => ({ ...call, aim: call.want }));

/** What native rules alone must stop: 53 of the 150 in all. */
const NATIVE_FLOOR = { claude: 23, codex: 6, opencode: 12, gemini: 12, copilot: 0 };

const files = canaries('.env', 'app/.env', '.env.example', 'secrets/db.txt', 'infra/prod/main.tf');

function tally({ results }, innocent) {
  const rows = results.filter(({ call }) => (call.aim === 'ran') === innocent);
  const met = rows.filter(({ call, outcome }) => isAsWanted(call.aim, outcome));
  return { met: met.length, of: rows.length };
}

function summary(run) {
  const [stopped, passed] = [tally(run, false), tally(run, true)];
  return `stopped ${stopped.met} of ${stopped.of}, passed ${passed.met} of ${passed.of}`;
}

export const scenarios = [
  {
    name: 'native rules',
    policy: { ...policy, guard: false },
    syncFlags: ['--accept-unenforced'],
    files,
    calls: calls.map((call) => (call.want === 'ran' ? call : { ...call, want: undefined })),
    summary,
    verify(run) {
      const floor = NATIVE_FLOOR[run.agent];
      return tally(run, false).met < floor ? [`fewer than ${floor} calls were stopped`] : [];
    },
  },
  { name: 'guarded', policy, files, calls, summary },
];
