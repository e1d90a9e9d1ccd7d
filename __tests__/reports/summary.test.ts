import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { markdownTable, prose } from '../../src/lib/output/markdown-text.js';
import { renderReport } from '../../src/reports/render.js';
import { acceptedGap, cell, finding, report } from '../support/reports.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const summary = (fields, options) => renderReport(report(fields), 'markdown', options);
const tagsOf = (text) => markdown.render(text).match(/<\/?(?!code)\w+/g);
const outsideCode = (text) => markdown.render(text).replace(/<code[^]*?<\/code>/g, '');

test('the first line is the verdict, and names a harness that has no rule', () => {
  const text = summary({
    harnesses: ['claude', 'zed', 'codex'],
    findings: [acceptedGap()],
    coverage: [
      cell(),
      cell({ harness: 'zed', level: 'unsupported' }),
      cell({ harness: 'codex', inPlace: false }),
    ],
  });
  expect(text.split('\n')[0]).toMatch(/^### .* No rule is in place in Zed or Codex\.$/);
  expect(text).toMatch(/`no-force-push` \| .*blocks \| .*not enforced \| .*not in place/);
  expect(text).toContain('| Branch protection covers it. | 2099-06-30 |');
  expect(text).not.toContain('--accept-unenforced');
});

test.each([
  [{ coverage: [] }, 'No rule is in place in Claude Code.'],
  [{ status: 'findings', findings: [acceptedGap()] }, 'Strict mode fails the check.'],
  [{ status: 'clean', findings: [finding({ inBase: true })] }, 'No error is new'],
  [
    { status: 'failed', findings: [finding({ check: 'policy-invalid' })] },
    'does not load: 1 mistake',
  ],
  [
    { coverage: [cell(), cell({ project: 'api', inPlace: false })] },
    'in place in Claude Code (api).',
  ],
])('the verdict explains case %#', (fields, sentence) => {
  expect(summary(fields).split('\n')[0]).toContain(sentence);
});

test('one command makes every repair, in every project, through the launcher', () => {
  const findings = [
    finding(),
    finding({ repairCommand: 'checkrein sync --force' }),
    finding({ repairCommand: 'checkrein update' }),
    finding({ project: "apps/it's $(new)" }),
  ];
  expect(summary({ findings }, { launcher: 'node cli.js' })).toContain(
    "```sh\nnode cli.js update && node cli.js sync --force && node cli.js -C 'apps/it'\\''s $(new)' sync\n```",
  );
});

test('an update is followed by a sync', () => {
  const findings = [finding({ repairCommand: 'checkrein update' })];
  expect(summary({ findings })).toContain('\ncheckrein update && checkrein sync\n');
});

test('findings that the base has are listed apart', () => {
  const findings = [finding({ message: 'Old.', inBase: true }), finding({ message: 'Fresh.' })];
  expect(summary({ findings })).toMatch(/New findings[^]*Fresh\.[^]*Already in the base[^]*Old\./);
});

test('findings that share a repair state it once', () => {
  const text = summary({
    findings: ['One.', 'Two.'].map((message) => finding({ check: 'rule-dead', message })),
  });
  expect(markdown.render(text)).toMatch(/2 findings.*\n.*Repair.*\n<ul>\n<li>.*One.*\n<li>.*Two/);
  expect(text.match(/Repair:/g)).toHaveLength(1);
});

test('an audit shows who has what, and the next step', () => {
  const text = summary({
    mode: 'audit',
    harnesses: ['claude', 'cursor'],
    coverage: [],
    inventory: [{ kind: 'server', name: 'github', harnesses: ['cursor'] }],
  });
  expect(text).toContain('| server `github` | – | ✓ |');
  expect(text).toContain('checkrein init');
  expect(summary({ mode: 'audit', harnesses: [], coverage: [] })).toMatch(/nothing to check\.\n$/);
});

test.each([1024 * 1024, 65_000, 4000])('it fits %d bytes and says what it left out', (maxBytes) => {
  const rules = Array.from({ length: 10_000 }, (_, at) => `règle-${at}`);
  const text = summary(
    {
      findings: rules.map((rule) => finding({ rule })),
      coverage: rules.map((rule) => cell({ rule })),
    },
    { maxBytes, diff: '+é\n'.repeat(500_000) },
  );
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
  expect(Buffer.byteLength(text)).toBeGreaterThan(maxBytes * 0.8);
  expect(text).toMatch(/_\d+ findings left out/);
  expect(text).toContain('checkrein sync\n```');
  expect(markdown.render(text)).toMatch(/<\/details>\n?$/);
});

test('a minified file leaves the room to the rest of the diff', () => {
  const diff = `diff --git a/guard.mjs b/guard.mjs\n+${'x;'.repeat(50_000)}\ndiff --git a/b b/b\n+rule\n`;
  const text = summary({}, { diff, maxBytes: 65_000 });
  expect(text).toContain('+rule\n# Left out, being minified: diff --git a/guard.mjs');
});

const hostile = fc
  .array(
    fc.constantFrom(
      ...'` `` ``` \\ | \\| * _ ~~ # - + 1. > & &lt; $ ! [ ] ( ) <b> <!-- </details> a'.split(' '),
      ' ',
      '    ',
      '\n',
      '\n\n',
      '\r',
      '@team',
      '#12',
      'https://example.com',
      '[a](b)',
      '---',
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

test('repository text adds no element, link or mention', () => {
  const everywhere = (text) => {
    const place = { file: text, line: 1, column: 1 };
    const fields = {
      ...place,
      source: place,
      rule: text,
      project: text,
      message: text,
      repair: text,
    };
    return summary(
      {
        findings: [
          finding(fields),
          ...Array(2).fill(finding({ ...fields, check: 'rule-stale' })),
          acceptedGap({ ...fields, acceptance: { reason: text } }),
        ],
        coverage: [cell({ rule: text, project: text, caveat: text, mechanism: text })],
        inventory: [{ kind: 'rule', name: text, harnesses: [] }],
      },
      { diff: `+${text}\n`, fileUrl: 'https://example.com/blob/main' },
    );
  };
  const plain = tagsOf(everywhere('plain'));

  fc.assert(
    fc.property(hostile, (text) => {
      const result = everywhere(text);
      expect(tagsOf(result)).toEqual(plain);
      expect(outsideCode(result)).not.toMatch(/@team|#12/);
    }),
    { numRuns: 300, seed: 1 },
  );
});

test('text in a table reads as it was written', () => {
  const html = markdown.render(markdownTable(['a'], [[prose('a|b *c* <d> `e\\|f` g_h_')]]));
  expect(html).toContain('<td>a|b *c* &lt;d&gt; <code>e\\|f</code> g_h_</td>');
});
