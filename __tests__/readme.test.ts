import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { DIST, ENVIRONMENT, folder, repository, ROOT } from './support/repository.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const blocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, text]) => text,
  );

/**
 * Runs each `checkrein` line of a page's shell blocks. It must exit with 0, or as its comment says.
 * `onPolicy` gets each TOML block where it stands, for a guide that builds its policy step by step.
 */
function follow(page, project, onPolicy = () => {}) {
  const printed = [];
  for (const [, language, text] of read(page).matchAll(/^```(\w+)\n([^]*?)^```/gm)) {
    if (language === 'toml') onPolicy(text);
    if (language !== 'sh') continue;
    const steps = text.split('\n').filter((line) => line.startsWith('checkrein '));
    printed.push(...steps.map((step) => take(step, project)));
  }
  expect(printed).not.toEqual([]);
  return printed;
}

function take(step, project) {
  const [command, target] = step.split('#')[0].split(' > ');
  const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  const { status, stdout } = project.run(...words.slice(1));
  expect([step, status]).toEqual([step, Number(/exit (\d)/.exec(step)?.[1] ?? 0)]);
  if (target) project.write(target.trim(), stdout);
  return stdout;
}

test.each([
  ['start', () => repository()],
  ['upgrading', () => folderWith('fixtures/example')],
  ['secrets', () => repository({ 'checkrein.toml': blocks('docs/secrets.md', 'toml')[0] })],
  ['blocked', () => folderWith('fixtures/example')],
])('the commands of the guide %s work', (guide, projectOf) => {
  follow(`docs/${guide}.md`, projectOf());
});

test('the guide to presets ends with a rule that stops what it says', () => {
  const project = repository({ 'checkrein.toml': '' });
  const printed = follow('docs/presets.md', project, (addition) =>
    project.write('checkrein.toml', project.read('checkrein.toml') + addition),
  );
  expect(printed[2]).toContain('git/reset-hard');
  expect(printed.at(-1)).toMatch(/no-deploy[^]*claude, codex +deny/);
});

test('the guide to reviews shows what its commands print', () => {
  const project = repository({ 'README.md': '' });
  project.commit();
  project.git('branch', '-M', 'main');
  project.git('switch', '-qc', 'change');
  project.write('.claude/settings.json', blocks('docs/review.md', 'json')[0]);
  project.commit();
  expect(follow('docs/review.md', project)[0]).toContain(blocks('docs/review.md', 'text')[0]);
});

test('the guide to rolling out takes a team from no policy to managed settings', () => {
  const origin = repository({ 'checkrein.toml': blocks('docs/organisation.md', 'toml')[0] });
  origin.commit();
  origin.git('branch', '-M', 'main');
  const local = (word) => (word.startsWith('https://') ? pathToFileURL(origin.root).href : word);

  const team = repository();
  follow('docs/organisation.md', { ...team, run: (...words) => team.run(...words.map(local)) });
  expect(team.json('managed-settings.json').permissions.deny).not.toEqual([]);
});

function folderWith(fixture) {
  const project = repository();
  project.copy(folder({}, path.join(ROOT, fixture)));
  return project;
}

test("the README's example is in sync, and its drifted twin is not", () => {
  const checkout = folder({}, ROOT);
  const [node, _cli, ...words] = blocks('README.md', 'sh')
    .find((text) => text.startsWith('node '))
    .trim()
    .split(' ');
  expect([node, checkout.run(...words).status]).toEqual(['node', 0]);
  expect(checkout.run('-C', 'fixtures/drifted', 'check').status).toBe(1);
});

test('the README leads from a failing check to a passing one, and its library example runs', () => {
  const project = repository({ 'checkrein.toml': blocks('README.md', 'toml')[0] });
  follow('README.md', project);

  const library = pathToFileURL(path.join(DIST, 'library/index.js')).href;
  const input = blocks('README.md', 'js')[0].replace("'checkrein'", JSON.stringify(library));
  const { stdout } = spawnSync(process.execPath, ['--input-type=module'], {
    cwd: project.root,
    env: ENVIRONMENT,
    input,
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/^clean 0 0 10 \d+\n$/);
});

test('the monorepo example gives the rules that its page says', () => {
  const project = repository({
    'checkrein.toml': blocks('docs/commands.md', 'toml')[0],
    'packages/api/index.js': '',
  });
  project.sync();
  for (const rule of project.json('packages/api/.claude/settings.json').permissions.deny) {
    expect(read('docs/commands.md')).toContain(`\`${rule}\``);
  }
});

test('every link between the pages leads to a file and a heading', () => {
  const pages = [
    'README.md',
    'CONTRIBUTING.md',
    'SECURITY.md',
    ...fs.readdirSync(`${ROOT}/docs`).map((name) => `docs/${name}`),
  ];
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)].flatMap(
        ([link, target, anchor]) => {
          const file = target ? path.join(path.dirname(page), target) : page;
          const isThere =
            fs.existsSync(path.join(ROOT, file)) && (!anchor || anchors(file).includes(anchor));
          return isThere ? [] : [`${page} ${link}`];
        },
      ),
    );
  expect(broken).toEqual([]);
});
