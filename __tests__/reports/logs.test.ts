import { describe, expect, test } from '@jest/globals';
import { REPORT_FORMATS, renderReport } from '../../src/reports/render.js';
import { forLog } from '../../src/lib/output/safe-text.js';
import { renderTable } from '../../src/lib/output/table.js';
import { acceptedGap, finding, report } from '../support/reports.js';

const rendered = (findings, format, options) => renderReport(report({ findings }), format, options);
const commandsIn = (log) => log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));

describe('text', () => {
  const findings = [finding({ excerpt: '    "deny": [' })];

  test('shows the place, the line, the repair and the verdict', () => {
    expect(rendered(findings, 'text').split('\n')).toEqual([
      '.claude/settings.json:6:5: error rule-missing (claude)',
      '  Claude Code lacks the rule `no-force-push`.',
      '  6 | "deny": [',
      '  Repair: Run `checkrein sync`.',
      '',
      '1 error.',
      'Run `checkrein sync`.',
      '',
    ]);
  });

  test('has colour only on request', () => {
    expect(rendered(findings, 'text', { colour: true })).toContain('\x1B[31merror\x1B[0m');
  });

  test('shows the part of a long line that the finding points at', () => {
    const excerpt = `${'a'.repeat(500)}HERE${'b'.repeat(500)}`;
    expect(rendered([finding({ excerpt, column: 501 })], 'text')).toMatch(/\| …a{40,60}HEREb+…\n/);
  });

  test('gives a shared reason once', () => {
    const text = rendered([acceptedGap({ rule: 'one' }), acceptedGap({ rule: 'two' })], 'text');
    expect(text).toContain('until 2099-06-30: Branch protection covers it.\n    one\n    two\n');
  });
});

describe('annotations', () => {
  const many = (severity, count) =>
    Array.from({ length: count }, (_, at) => finding({ severity, file: `${severity}-${at}` }));

  test('come most severe first within the cap, and the rest reach the log', () => {
    const log = rendered([...many('warning', 11), ...many('error', 12)], 'github', {
      verbose: true,
      reserved: { error: 1 },
      changedFiles: ['error-11'],
    });
    expect(commandsIn(log).map((line) => line.split(' ')[0])).toEqual([
      ...Array(9).fill('::error'),
      ...Array(10).fill('::warning'),
    ]);
    expect(log).toMatch(/^::error file=error-11,line=6,col=5,/);
    expect(log).toContain('\nwarning-10:6:5: warning');
  });

  test('move to the policy when only that changed', () => {
    const drift = [finding({ source: { file: 'checkrein.toml', line: 3, column: 1 } })];
    const anchor = (...changedFiles) =>
      /file=(.*?),/.exec(rendered(drift, 'github', { changedFiles }))[1];
    expect(anchor('checkrein.toml')).toBe('checkrein.toml');
    expect(anchor('checkrein.toml', '.claude/settings.json')).toBe('.claude/settings.json');
  });

  test('escape their properties and message', () => {
    expect(
      rendered([finding({ file: 'a,b::c', message: '100%', repair: 'No.' })], 'github'),
    ).toContain(
      '::error file=a%2Cb%3A%3Ac,line=6,col=5,title=rule-missing (claude)::a,b::c:6: 100%25%0ARepair: No.\n',
    );
  });
});

test.each(REPORT_FORMATS)(
  'repository text commands neither runner nor terminal in %s',
  (format) => {
    const text = '::add-mask::a\n  ::stop-commands::b\r::c ##[error]d \x1B[2J\x9B2J\x07\u202E';
    const fields = { file: text, rule: text, message: text, repair: text, excerpt: text };
    const findings = [finding(fields), acceptedGap({ ...fields, acceptance: { reason: text } })];
    const output = rendered(findings, format, { diff: ` ${text}\n` });

    expect(commandsIn(output)).toHaveLength(format === 'github' ? 2 : 0);
    expect(output).not.toMatch(/##\[|(?!\n)[\p{Cc}\u202E]/u);
    expect(output).toContain('stop-commands');
  },
);

test('JSON parses back to the same report', () => {
  const original = report({ findings: [finding({ message: '###[a] \x9B \u202E \\#' })] });
  expect(JSON.parse(renderReport(original, 'json'))).toEqual(original);
});

describe('a table', () => {
  const lines = (header, rows) => forLog(renderTable(header, rows)).split('\n');

  test('aligns wide characters', () => {
    expect(lines(['Name', 'N'], [['日本語', '1']])).toEqual(['Name    N', '日本語  1']);
  });

  test.each([3, 12])('of %d columns fits 80 and loses nothing', (count) => {
    const row = Array(count).fill(`${'x '.repeat(40)}${'x'.repeat(100)}`);
    const table = lines(Array(count).fill('Title'), [row]);
    expect(Math.max(...table.map((line) => line.length))).toBeLessThanOrEqual(80);
    expect(table.join('').match(/x/g)).toHaveLength(140 * count);
  });
});
