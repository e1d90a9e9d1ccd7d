// What is measured, and the target of each: a multiple of `node -e 0` in `times`, peak memory in
// `mebibytes`, or in `within` a multiple of the time of an earlier case.
import fs from 'node:fs';
import path from 'node:path';
import { hookCall, HOOKED_HARNESSES, maskCall } from './hook-calls.mjs';
import { clean, projectsIn } from './projects.mjs';
import { rulesyncProgram } from './rulesync.mjs';
import { REFERENCE, workload } from './workload.mjs';

const FORMATS = ['text', 'json', 'github', 'sarif', 'markdown'];
const LARGE = { times: 8, mebibytes: 150 };

/**
 * `prepare` makes a case's project, and returns the run to measure. `long` ones get fewer rounds,
 * and those marked `alone` are not run with another build: they need another tool, or a new feature.
 */
export function casesFor(dist, scratch) {
  const cli = path.join(dist, 'cli/index.js');
  const projects = projectsIn(scratch, cli);
  // Masking searches the home folder, so the other cases' projects must not lie in it.
  const home = path.join(scratch, 'home');
  fs.mkdirSync(home, { recursive: true });
  const checkrein = (cwd, ...words) => ({ cwd, args: [cli, ...words] });

  const rulesync = (load) => {
    const program = rulesyncProgram();
    return { cwd: projects.rulesync(program, load), args: [program, 'generate', '--check'] };
  };
  const firstSync = (size) => {
    const cwd = projects.unsynced(size);
    return { ...checkrein(cwd, 'sync'), reset: () => clean(cwd) };
  };
  const withBase = (project) => ({
    ...checkrein(projects.widened(project), 'check', '--base', 'HEAD'),
    says: 'access-widened',
  });
  const failing = (format) => (size) => {
    const cwd = projects.unsynced(size);
    clean(cwd);
    return { ...checkrein(cwd, 'check', '--format', format), status: 1 };
  };

  return [
    {
      name: 'check, reference policy',
      prepare: () => checkrein(projects.reference(), 'check'),
      times: 3,
      mebibytes: 90,
    },
    {
      name: 'check, reference policy and presets',
      prepare: () => checkrein(projects.presets(), 'check'),
      alone: true,
      within: [1.5, 'check, reference policy'],
    },
    {
      name: 'check --base, reference policy',
      prepare: () => withBase(projects.reference()),
      alone: true,
      within: [2, 'check, reference policy'],
    },
    {
      name: 'rulesync, reference policy',
      prepare: () => rulesync(REFERENCE),
      long: true,
      alone: true,
    },
    {
      name: 'Action, reference policy',
      prepare: () => action(dist, projects.reference(), scratch),
      times: 5,
    },
    ...[
      ['2,000 folders', 2000],
      ['one folder', 1],
      ['the root', 0],
    ].map(([where, folders]) => ({
      name: `check, 200,000 files in ${where}`,
      prepare: () => checkrein(projects.crowded(folders), 'check'),
      within: [1.2, 'check, reference policy'],
    })),
    {
      name: 'rulesync, 1,000 rules',
      prepare: () => rulesync(workload(1000)),
      long: true,
      alone: true,
    },
    ...['guarded', 'accepted'].flatMap((kind) =>
      ['text', 'json'].flatMap((format) =>
        tenfold(
          `check, ${kind}, ${format}`,
          (size) => checkrein(projects[kind](size), 'check', '--format', format),
          LARGE,
        ),
      ),
    ),
    {
      name: 'check --base, 1,000 rules',
      prepare: () => withBase(projects.guarded(1000)),
      alone: true,
      within: [2, 'check, guarded, text, 1,000 rules'],
    },
    ...tenfold('first sync', firstSync),
    ...FORMATS.flatMap((format) => tenfold(`check, unsynced, ${format}`, failing(format))),
    ...tenfold('check, no policy', (size) => checkrein(projects.audited(size), 'check')),
    ...HOOKED_HARNESSES.flatMap((harness) => [
      {
        name: `guard in ${harness}, reference policy`,
        prepare: () => hookCall(harness, projects.reference(), home),
        times: 1.6,
      },
      {
        name: `guard in ${harness}, reference policy and presets`,
        prepare: () => hookCall(harness, projects.presets(), home),
        alone: true,
        times: 1.6,
      },
      {
        name: `guard in ${harness}, 1,000 rules`,
        prepare: () => hookCall(harness, projects.guarded(1000), home),
        times: 2,
      },
    ]),
    ...[
      { label: '2 KB', size: 2e3, times: 2 },
      { label: '1 MB', size: 1e6 },
      { label: '10 MB', size: 1e7, within: [10, 'mask, 100,000 files, 1 MB of output'] },
    ].map(({ label, size, ...target }) => ({
      name: `mask, 100,000 files, ${label} of output`,
      prepare: () => maskCall(projects.masking(), home, size),
      alone: true,
      ...target,
    })),
  ];
}

function tenfold(name, prepare, target) {
  const smaller = `${name}, 1,000 rules`;
  return [
    { name: smaller, prepare: () => prepare(1000), ...target },
    {
      name: `${name}, 10,000 rules`,
      prepare: () => prepare(10_000),
      within: [10, smaller],
      long: true,
    },
  ];
}

/** A push, with no inputs and no token. */
function action(dist, cwd, scratch) {
  const files = {
    GITHUB_EVENT_PATH: path.join(scratch, 'event.json'),
    GITHUB_OUTPUT: path.join(scratch, 'output'),
    GITHUB_STEP_SUMMARY: path.join(scratch, 'summary.md'),
  };
  return {
    cwd,
    args: [path.join(dist, 'action/index.js')],
    env: {
      ...files,
      GITHUB_ACTIONS: 'true',
      GITHUB_EVENT_NAME: 'push',
      GITHUB_REF: 'refs/heads/main',
      GITHUB_REPOSITORY: 'acme/app',
      GITHUB_WORKSPACE: cwd,
      RUNNER_TEMP: scratch,
    },
    reset() {
      for (const file of Object.values(files)) {
        fs.writeFileSync(file, file === files.GITHUB_EVENT_PATH ? '{}' : '');
      }
    },
  };
}
