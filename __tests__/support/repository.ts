import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from '@jest/globals';
import { gitOutput } from './git.js';
import { ROOT, runCommand } from './programs.js';

export { CLI, DIST, RELEASE_DIST, ROOT } from './programs.js';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-test-')));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

export const temporaryFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'));

/** Nothing of the developer's or the CI runner's environment reaches a spawned process. */
export const ENVIRONMENT = {
  PATH: `${path.dirname(process.execPath)}${path.delimiter}${process.env.PATH}`,
  HOME: temporaryFolder(),
  TMPDIR: os.tmpdir(),
  GIT_CONFIG_SYSTEM: path.join(ROOT, '__tests__/support/gitconfig'),
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A real folder holding `files`. An object is written as JSON. */
export function folder(files = {}, root = temporaryFolder()) {
  const at = (file) => path.join(root, file);
  const self = {
    root,
    at,
    exists: (file) => fs.existsSync(at(file)),
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    json: (file) => JSON.parse(self.read(file)),
    remove: (file) => fs.rmSync(at(file), { recursive: true }),

    write(file, content) {
      const raw = typeof content === 'string' || ArrayBuffer.isView(content);
      fs.mkdirSync(path.dirname(at(file)), { recursive: true });
      fs.writeFileSync(at(file), raw ? content : `${JSON.stringify(content, null, 2)}\n`);
    },

    /** Adds all that another folder holds. */
    copy: (other) => fs.cpSync(other.root, root, { recursive: true, verbatimSymlinks: true }),

    link(file, target) {
      fs.mkdirSync(path.dirname(at(file)), { recursive: true });
      fs.symlinkSync(target, at(file));
    },

    /** A hand edit. It throws when `from` is absent, so a test cannot pass by editing nothing. */
    replace(file, from, to) {
      const before = self.read(file);
      const after = before.replace(from, () => to);
      if (after === before) throw new Error(`${file} does not hold ${from}`);
      self.write(file, after);
    },

    /** Every regular file outside .git, with its text. */
    snapshot() {
      const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true });
      const names = entries
        .filter((entry) => entry.isFile())
        .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)))
        .filter((name) => !name.startsWith('.git/'));
      return Object.fromEntries(names.toSorted().map((name) => [name, self.read(name)]));
    },

    git: (...args) => gitOutput(args, { cwd: root, env: ENVIRONMENT }),

    commit(message = 'Change') {
      self.git('add', '--all');
      self.git('commit', '--quiet', '--allow-empty', '--message', message);
      return self.git('rev-parse', 'HEAD');
    },

    /** Runs the command line here. A trailing object adds `env`, `input` or another `dist`. */
    run(...args) {
      const { env, ...options } = typeof args.at(-1) === 'object' ? args.pop() : {};
      return runCommand(args, { ...options, cwd: root, env: { ...ENVIRONMENT, ...env } });
    },

    /** Runs `sync`, and throws with its output unless it succeeds. */
    sync(...flags) {
      const result = self.run('sync', ...flags);
      if (result.status !== 0) throw new Error(`sync exited ${result.status}:\n${result.output}`);
      return result;
    },

    /** The JSON report of `check`, with the exit code as `exit`. */
    check(...flags) {
      const { status, stdout, output } = self.run('check', '--format', 'json', ...flags);
      if (!stdout.startsWith('{')) throw new Error(`check printed no report:\n${output}`);
      return { exit: status, ...JSON.parse(stdout) };
    },

    /** The findings of one check. */
    findings: (check, ...flags) =>
      self.check(...flags).findings.filter((finding) => finding.check === check),
  };
  for (const [file, content] of Object.entries(files)) self.write(file, content);
  return self;
}

let emptyRepository;

/** The same, as a git repository on `main` with nothing committed yet. */
export function repository(files = {}) {
  if (!emptyRepository) {
    emptyRepository = folder();
    emptyRepository.git('init', '--quiet');
  }
  const created = folder(files);
  created.copy(emptyRepository);
  return created;
}
