// Keeps the record of what each release copies into projects. See docs/releasing.md.
//   record      run by `npm version`: stamps the version, bundles, and records the fingerprints
//   verify TAG  run before publishing: fails unless this release and all before it are on record
import { execFileSync, execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';

const RECORD = 'src/plan/compile/released.ts';
const STAMP = 'src/lib/release.ts';
const VENDORED = 'dist/vendored';
const PROGRAMS = ['guard.mjs', 'contract-server.mjs'];

const read = (file) => fs.readFileSync(file, 'utf8');
const git = (...args) => execFileSync('git', args, { encoding: 'utf8', maxBuffer: Infinity });
const builtPresets = () =>
  fs.readdirSync(VENDORED, { recursive: true }).filter((file) => /^presets\/./.test(file));
const bundle = () => execSync('npm run --silent bundle', { stdio: 'inherit' });
const { version } = JSON.parse(read('package.json'));
const tags = git('tag', '--merged').match(/^v\d+\.\d+\.\d+$/gm) ?? [];

const [command, tag] = process.argv.slice(2);
if (command === 'record') record();
else if (command === 'verify' && tag) verify(tag);
else fail('Usage: node scripts/release.mjs record | verify TAG');

function record() {
  if (tags.includes(`v${version}`)) fail(`${version} is already released. Choose a new version.`);
  fs.writeFileSync(STAMP, read(STAMP).replace(/RELEASE = '.*'/, `RELEASE = '${version}'`));
  bundle();

  // An attempt that was never tagged leaves no entry behind.
  const attempt = new RegExp(`^  '${version.replaceAll('.', '\\.')}': \\{[^}]*\\},\\n`, 'm');
  const entry = entryFor(version, builtPresets(), read);
  const extended = read(RECORD)
    .replace(attempt, '')
    .replace(/(RELEASED\b.* = \{)\n?([^]*?)\};/, `$1\n$2${entry}};`);
  fs.writeFileSync(RECORD, extended);

  // The command line and the Action hold the record, so they are built once more.
  bundle();
  if (entryFor(version, builtPresets(), read) !== entry)
    fail(`A vendored program must not import ${RECORD}.`);
  git('add', '--all', 'dist', RECORD, STAMP);
}

function verify(releasing) {
  if (releasing !== `v${version}`)
    fail(`${releasing} is not the version in package.json, ${version}.`);
  for (const released of new Set([releasing, ...tags])) {
    const files = git('ls-tree', '-r', '--name-only', `${released}:${VENDORED}`);
    const presets = files.match(/^presets\/.+/gm) ?? [];
    const entry = entryFor(released.slice(1), presets, (file) =>
      git('show', `${released}:${file}`),
    );
    if (read(RECORD).includes(entry)) continue;
    fail(`${RECORD} lacks this entry, so an upgrade would call intact files edited:\n${entry}`);
  }
}

/** The lines that record one release. */
function entryFor(release, presets, readFile) {
  const lines = [...PROGRAMS, ...presets.toSorted()].map((name) => {
    const text = readFile(`${VENDORED}/${name}`).replaceAll('\r\n', '\n');
    const line = `    '${name}': '${createHash('sha256').update(text).digest('hex')}',\n`;
    // As the formatter breaks it.
    return line.length > 101 ? line.replace(': ', ':\n      ') : line;
  });
  return `  '${release}': {\n${lines.join('')}  },\n`;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
