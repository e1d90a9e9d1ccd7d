// Runs actionlint and zizmor, which must be on the path, on every workflow that the project ships:
// its own, the examples, and each YAML block of the README and the docs that has steps or jobs.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const filesIn = (folder, ending) =>
  fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => path.join(folder, name));

/** What a block of steps stands in when it is linted. */
const AROUND_STEPS = `on: push
permissions: {}
jobs:
  example:
    runs-on: ubuntu-latest
    steps:
`;

function workflowsIn(page) {
  const blocks = [...read(page).matchAll(/^```ya?ml\n([^]*?)^```$/gm)].map(([, block]) => block);
  return blocks.flatMap((block, index) => {
    const name = `${page}.${index + 1}.yml`;
    if (/^jobs:/m.test(block)) return [[name, block]];
    if (!/^[- ] uses:/m.test(block)) return [];
    return [[name, AROUND_STEPS + block.replace(/^(?=.)/gm, '      ')]];
  });
}

const files = [...filesIn('.github/workflows', '.yml'), ...filesIn('examples/workflows', '.yml')];
const pages = [
  ...fs.readdirSync(root).filter((name) => name.endsWith('.md')),
  ...filesIn('docs', '.md'),
];
const workflows = [...files.map((file) => [file, read(file)]), ...pages.flatMap(workflowsIn)];

// In a repository of their own, with checkrein as a local action, its inputs are checked as well.
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-workflows-'));
const write = (file, text) => {
  fs.mkdirSync(path.dirname(path.join(scratch, file)), { recursive: true });
  fs.writeFileSync(path.join(scratch, file), text);
};
const local = (text) =>
  text
    .replace(/OWNER\/checkrein\/\.github\/workflows\/([\w.]+)@v1/g, './.github/workflows/$1')
    .replaceAll('uses: OWNER/checkrein@v1', 'uses: ./');

function lint(transform, command, ...args) {
  for (const [name, text] of workflows) {
    const flat = name.replace(/^\.github.workflows./, '').replaceAll(path.sep, '-');
    write(`.github/workflows/${flat}`, transform(text));
  }
  const { status, error } = spawnSync(command, args, { cwd: scratch, stdio: 'inherit' });
  if (error) console.error(`Could not run ${command}. It is on conda-forge.`);
  if (status !== 0) process.exitCode = 1;
}

fs.mkdirSync(path.join(scratch, '.git'));
write('action.yml', read('action.yml'));
write('dist/action/index.js', '');
lint(local, 'actionlint');
lint((text) => text, 'zizmor', '--offline', '--quiet', '--strict-collection', '.');
fs.rmSync(scratch, { recursive: true });
if (!process.exitCode) console.log(`actionlint and zizmor pass ${workflows.length} workflows.`);
