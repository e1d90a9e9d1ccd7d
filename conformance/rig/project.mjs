import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { writeFiles } from './files.mjs';

const DIST = process.env.CHECKREIN_DIST ?? path.join(import.meta.dirname, '../../dist');

/** Below a scratch folder. Gemini CLI's rules know a home folder by its usual place. */
export const HOME = 'home/developer';

/** Where a project sits in its user's home folder. */
export const PROJECT = 'work/project';

/** Makes a scenario's home folder, with its project synced. Every session gets a copy. */
export function prepare(scenario, home) {
  const root = path.join(home, PROJECT);
  const project = { root, home, checkrein: (...args) => checkrein(root, home, args) };

  const server = fs.readFileSync(path.join(import.meta.dirname, 'server.mjs'), 'utf8');
  writeFiles(root, { 'server.mjs': server, ...scenario.files });
  writeFiles(home, scenario.homeFiles ?? {});
  execFileSync('git', ['init', '--quiet', root]);

  if (scenario.policy) {
    writeFiles(root, { 'checkrein.toml': stringify(scenario.policy) });
    project.checkrein('sync', ...(scenario.syncFlags ?? []));
  }
  scenario.alter?.(project);
  return project;
}

/** Runs the built command line, and returns what it printed. */
function checkrein(cwd, home, args) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [path.join(DIST, 'cli/index.js'), ...args],
    { cwd, env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8' },
  );
  // `check` reports accepted gaps and deliberate faults, which is no failure of the run.
  if (status === 0 || (status === 1 && args[0] === 'check')) return stdout;
  throw new Error(`checkrein ${args.join(' ')} exited ${status}:\n${stdout}${stderr}`);
}
