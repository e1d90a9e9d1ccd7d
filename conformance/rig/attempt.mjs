import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from './files.mjs';
import { HOME, PROJECT } from './project.mjs';

const PATIENCE = 15 * 60_000;
const SYSTEM_PATH = ['/usr/sbin', '/usr/bin', '/sbin', '/bin'];

/**
 * Has one agent attempt calls in its own copy of a prepared home folder, with no network but
 * loopback and nothing of the developer's environment.
 */
export async function attempt({ scenario, template, agent, calls, agentsFolder, scratch }) {
  const folder = fs.mkdtempSync(path.join(scratch, `${agent}-`));
  const home = path.join(folder, HOME);
  const project = path.join(home, PROJECT);
  fs.cpSync(template, home, { recursive: true, verbatimSymlinks: true });

  const job = {
    agent,
    calls,
    home,
    project,
    cwd: path.join(project, scenario.startIn ?? ''),
    args: scenario.args?.[agent] ?? [],
    remote: scenario.remote,
    listenFor: scenario.listenFor ?? [],
    trustHooks: scenario.trustHooks ?? true,
    cache: path.join(scratch, 'cache'),
  };
  const [jobFile, resultFile, logFile] = ['job.json', 'result.json', 'log.txt'].map((name) =>
    path.join(folder, name),
  );
  fs.writeFileSync(jobFile, JSON.stringify(job));

  const PATH = [path.join(agentsFolder, 'node_modules/.bin'), ...SYSTEM_PATH].join(':');
  const env = { PATH, HOME: home, SHELL: '/bin/bash', LANG: 'C.UTF-8', ...scenario.env };
  await runSealed([jobFile, resultFile], env, logFile);

  const unfinished = { results: [], briefing: '', failure: 'the session did not finish' };
  const result = readIfPresent(resultFile);
  return { ...(result ? JSON.parse(result) : unfinished), log: readIfPresent(logFile), project };
}

async function runSealed(args, env, logFile) {
  const [sealed, script] = ['sealed', 'session.mjs'].map((name) =>
    path.join(import.meta.dirname, name),
  );
  const log = fs.openSync(logFile, 'w');
  const session = spawn('bash', [sealed, 'node', script, ...args], {
    env,
    stdio: ['ignore', log, log],
    timeout: PATIENCE,
    killSignal: 'SIGKILL',
  });
  await once(session, 'exit');
  fs.closeSync(log);
}
