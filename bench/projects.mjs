// Throwaway git repositories for the benchmark to run in.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { asPolicy, asRulesync, workload } from './workload.mjs';

const REFERENCE_POLICY = new URL('../conformance/cases/reference.toml', import.meta.url);
const UNRELATED_FILES = 200_000;
const MASKED_FILES = 100_000;
const MASKING = { harnesses: ['claude'], presets: ['recommended'], mask: true };

/** A made-up credential that is the same in every run. */
export const token = (seed) => createHash('sha256').update(seed).digest('base64url');

const dotenv = (app) =>
  Array.from({ length: 20 }, (_, n) => `PORT_${n}=3000\nAPI_${n}_TOKEN=${token(app + n)}\n`).join(
    '',
  );

/** Each project is made when it is first asked for, in a folder under `root`. */
export function projectsIn(root, cli) {
  const made = (name, fill) => {
    const folder = path.join(root, name);
    if (fs.existsSync(folder)) return folder;
    fs.mkdirSync(folder, { recursive: true });
    git(folder, 'init', '--quiet');
    fill(folder);
    git(folder, 'add', '--all');
    git(folder, 'commit', '--quiet', '--message', name);
    return folder;
  };
  const sync = (folder, ...flags) => run(folder, process.execPath, [cli, 'sync', ...flags]);
  const writePolicy = (folder, size, guard) => {
    const load = workload(size);
    write(folder, 'checkrein.toml', stringify(asPolicy(load, { guard })));
    for (const { args } of Object.values(load.servers)) if (args) write(folder, args[0], '');
  };
  const fillReference = (folder) => {
    write(folder, 'checkrein.toml', fs.readFileSync(REFERENCE_POLICY));
    write(folder, 'server.mjs', '');
    sync(folder);
  };

  return {
    reference: () => made('reference', fillReference),

    /** The reference project with every preset as well. */
    presets: () =>
      made('presets', (folder) => {
        const reference = fs.readFileSync(REFERENCE_POLICY, 'utf8');
        write(folder, 'checkrein.toml', `presets = ["recommended"]\n${reference}`);
        sync(folder);
      }),

    /** The reference project among committed files that have nothing to do with agents. With no folders, they are in the root. */
    crowded: (folderCount) =>
      made(`crowded-${folderCount}`, (folder) => {
        fillReference(folder);
        for (let n = 0; n < UNRELATED_FILES; n++) {
          const parent = folderCount === 0 ? '.' : `packages/${n % folderCount}`;
          write(folder, `${parent}/file-${n}.txt`, '');
        }
      }),

    /** All presets and masking, with 20 credentials in each of two `.env` files among other files. */
    masking: () =>
      made('masking', (folder) => {
        write(folder, 'checkrein.toml', stringify(MASKING));
        sync(folder);
        for (const app of ['.', 'packages/7']) write(folder, `${app}/.env`, dotenv(app));
        write(folder, '.gitignore', '.env\npackages/\n');
        for (let n = 0; n < MASKED_FILES; n++)
          write(folder, `packages/${n % 2000}/file-${n}.txt`, '');
      }),

    guarded: (size) =>
      made(`guarded-${size}`, (folder) => {
        writePolicy(folder, size, true);
        sync(folder);
      }),

    /** A copy of a project, with one allow rule that is not committed. */
    widened(original) {
      const folder = `${original}-widened`;
      fs.cpSync(original, folder, { recursive: true });
      const file = path.join(folder, '.claude/settings.json');
      const settings = JSON.parse(fs.readFileSync(file, 'utf8'));
      settings.permissions.allow = ['Bash(node:*)'];
      fs.writeFileSync(file, JSON.stringify(settings, null, 2));
      return folder;
    },

    /** With no guard, each rule that a harness cannot enforce has an `[[accept]]`. */
    accepted: (size) =>
      made(`accepted-${size}`, (folder) => {
        writePolicy(folder, size, false);
        sync(folder, '--accept-unenforced');
      }),

    unsynced: (size) => made(`unsynced-${size}`, (folder) => writePolicy(folder, size, true)),

    /** The harnesses' files with no policy, as if a team had typed them. */
    audited: (size) =>
      made(`audited-${size}`, (folder) => {
        writePolicy(folder, size, false);
        sync(folder, '--accept-unenforced');
        for (const file of ['checkrein.toml', 'checkrein.lock']) fs.rmSync(path.join(folder, file));
      }),

    rulesync: (program, load) =>
      made(`rulesync-${load.rules.length}`, (folder) => {
        for (const [file, value] of Object.entries(asRulesync(load))) {
          write(folder, file, JSON.stringify(value, null, 2));
        }
        run(folder, process.execPath, [program, 'generate']);
      }),
  };
}

/** Takes away what a run has added to a project. */
export function clean(folder) {
  git(folder, 'clean', '--quiet', '--force', '-d');
}

function write(folder, file, content) {
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), content);
}

function git(folder, ...args) {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0'];
  run(folder, 'git', [...settings.flatMap((setting) => ['-c', setting]), ...args]);
}

function run(cwd, program, args) {
  execFileSync(program, args, { cwd, stdio: 'pipe', maxBuffer: Infinity });
}
