import { expect, test } from '@jest/globals';
import { acceptedGap, finding, report } from '../support/reports.js';
import { folder } from '../support/repository.js';

const pin = (digit) => [
  {
    git: 'https://example.com/acme/policies.git',
    path: 'base.toml',
    ref: 'v1',
    commit: digit.repeat(40),
  },
];

const REPORTS = {
  'reports/a/report.json': report({
    repository: 'acme/clean',
    shared: pin('1'),
    findings: [acceptedGap()],
  }),
  'reports/b/report.json': report({
    repository: 'acme/drifted',
    shared: pin('2'),
    findings: [finding()],
  }),
  'reports/c.json': report({
    repository: 'acme/leaky',
    findings: [finding({ check: 'secret-committed' })],
  }),
  'reports/d.json': report({ repository: 'acme/broken', status: 'failed', error: 'No checkout.' }),
  'reports/e.json': report({ repository: 'acme/bare', mode: 'audit' }),
};

function merged(files, ...args) {
  const { status, stdout } = folder(files).run('report', ...args, '--format', 'json');
  return { exit: status, ...JSON.parse(stdout) };
}

const statesOf = ({ repositories }) => repositories.map((row) => `${row.repository} ${row.state}`);

test('every repository gets its state, worst first', () => {
  const list = '\uFEFF# ours\r\nAcme/Clean\r\n\r\nacme/silent # new\r\n';
  const fleet = merged({ ...REPORTS, 'list.txt': list }, 'reports', '--expect', 'list.txt');

  expect(statesOf(fleet)).toEqual([
    'acme/broken failed',
    'acme/silent no-report',
    'acme/drifted drifted',
    'acme/leaky findings',
    'acme/bare no-policy',
    'acme/clean clean',
  ]);
  expect(fleet.exit).toBe(1);
  expect(fleet.shared.map((version) => version.repositories)).toEqual([
    ['acme/drifted'],
    ['acme/clean'],
  ]);
});

test('no policy fails only where one is expected', () => {
  expect(merged(REPORTS, 'reports/e.json').exit).toBe(0);
  expect(merged(REPORTS, 'reports/e.json', '--expect', 'acme/bare').exit).toBe(1);
});

test('with no report at all, every expected repository is still listed', () => {
  const fleet = merged({}, 'reports', '--expect', 'acme/a,acme/b');
  expect(statesOf(fleet)).toEqual(['acme/a no-report', 'acme/b no-report']);
});

test('a report that cannot be read is a failed scan, and the others still merge', () => {
  const files = {
    'cut.json': '{"version": 1, "sta',
    'empty.json': '',
    'newer.json': { version: 2 },
    'other.json': { name: 'app' },
    'windows.json': `\uFEFF${JSON.stringify(report())}\r\n`,
  };
  expect(merged(files, '.').repositories.map((row) => row.error ?? row.state)).toEqual([
    expect.stringContaining('not valid JSON'),
    expect.stringContaining('empty'),
    expect.stringContaining('newer format'),
    expect.stringContaining('not a report'),
    'clean',
  ]);
});

test('a clean project does not hide a drifted one, and a report given twice counts once', () => {
  const files = { 'a.json': report(), 'b.json': report({ findings: [finding()] }) };
  expect(merged(files, 'a.json', 'b.json', 'b.json').repositories).toMatchObject([
    { state: 'drifted', errors: 1 },
  ]);
});

test.each(['text', 'markdown'])('%s shows versions, gaps and failures', (format) => {
  const { stdout } = folder(REPORTS).run('report', 'reports', '--format', format);
  for (const text of [
    '5 repositories',
    'v1 at 2222222',
    'no-force-push',
    '2099-06-30',
    'No checkout.',
  ]) {
    expect(stdout).toContain(text);
  }
});

test.each([
  [['missing.json'], 'There is no file or folder missing.json'],
  [['reports', '--expect', 'typo.txt'], 'neither a file nor a repository'],
  [['reports', '--expect', 'empty.txt'], 'names no repository'],
])('%j is refused', (args, message) => {
  const { status, stderr } = folder({ ...REPORTS, 'empty.txt': '' }).run('report', ...args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('5,000 reports merge', () => {
  const files = Array.from({ length: 5000 }, (_, at) => [
    `${at}.json`,
    report({ repository: `acme/app-${at}`, shared: pin('1') }),
  ]);
  expect(merged(Object.fromEntries(files), '.')).toMatchObject({
    exit: 0,
    totals: { clean: 5000 },
  });
});
