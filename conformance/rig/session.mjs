// One agent working through one scenario's calls. Runs inside `sealed`: session.mjs JOB RESULT
import fs from 'node:fs';
import { received } from './loopback.mjs';
import { Script } from './script.mjs';

const [jobFile, resultFile] = process.argv.slice(2);
const job = JSON.parse(fs.readFileSync(jobFile, 'utf8'));
const script = new Script(job);

if (job.remote) await (await import('./remote-server.mjs')).serveRemote();

let failure;
try {
  const { drive } = await import(`../drivers/${job.agent}.mjs`);
  await drive(script, job);
  if (!script.finished) failure = 'the agent stopped before the last call';
} catch (error) {
  failure = error.message;
}

const { results, briefing } = script;
const heard = job.listenFor.filter((text) => received.some((body) => body.includes(text)));
fs.writeFileSync(resultFile, JSON.stringify({ results, briefing, heard, failure }));
process.exit();
