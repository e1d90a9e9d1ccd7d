import { test } from '@jest/globals';
import { CHECKS } from '../../src/checks/registry.js';
import { markdownTable } from '../../src/lib/output/markdown-text.js';
import { expectGenerated } from '../support/generated.js';

const INTRODUCTION = `<!-- Generated from src/checks/ by \`npm run generate\`. -->

# Checks

Every finding names one of these checks. An error fails \`checkrein check\`, a warning fails it with
\`--strict\`, and a notice only informs. \`--fail-on ID\` raises a check to an error. An \`[[accept]]\`
in the policy turns a reviewed finding into a notice, except for the \`policy-*\` checks.
[Reports](reports.md) describes the forms in which findings are printed.

An upgrade does not fail your build. A finding that is newer than the release named in \`checkrein.lock\`
is at most a warning, which \`--strict\` lets pass, until the next \`checkrein sync\`. Only \`--fail-on\`
raises it sooner. With no lock there is no \`sync\` to wait for, so it is an ordinary warning.`;

test('docs/checks.md describes every check', async () => {
  const checks = Object.entries(CHECKS).map(([id, check]) => ({ id, ...check }));
  const index = markdownTable(
    ['Check', 'Severity', 'Meaning'],
    checks.map(({ id, severity, summary }) => [`[\`${id}\`](#${id})`, severity, summary]),
  );
  const sections = checks.map(
    ({ id, severity, summary, help }) => `## ${id}\n\n${summary} Severity: ${severity}.\n\n${help}`,
  );
  await expectGenerated('docs/checks.md', [INTRODUCTION, index, ...sections].join('\n\n'));
});
