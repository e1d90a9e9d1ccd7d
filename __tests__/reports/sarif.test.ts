import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { CHECKS } from '../../src/checks/registry.js';
import { renderReport } from '../../src/reports/render.js';
import { acceptedGap, finding, report } from '../support/reports.js';

const schema = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
);
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function runOf(fields) {
  const log = JSON.parse(renderReport(report(fields), 'sarif'));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const hashesOf = (findings) =>
  runOf({ findings }).results.map((result) => result.partialFingerprints.primaryLocationLineHash);

test('every check is a rule with the texts that GitHub requires', () => {
  const { tool, results } = runOf({});
  expect(results).toEqual([]);
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(Object.keys(CHECKS));
  for (const { shortDescription, fullDescription, help } of tool.driver.rules) {
    expect(shortDescription.text).toMatch(/^.{10,1024}$/);
    expect(fullDescription.text).toMatch(/^[^]{10,1024}$/);
    expect(help.text).not.toBe('');
  }
});

test('a result has its rule, an encoded path, a region and no link', () => {
  const source = { file: 'checkrein.toml', line: 2, column: 1 };
  const { tool, results } = runOf({
    findings: [finding({ file: 'my app/é#1.json', source, message: '[a](b)' }), acceptedGap()],
  });
  expect(tool.driver.rules.map(({ id }) => id)).toContain(results[0].ruleId);
  expect(results[0].message.text).toContain('\\[a\\](b)');
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'my%20app/%C3%A9%231.json' },
    region: { startLine: 6, startColumn: 5 },
  });
  // An accepted finding is left out, since GitHub would keep a suppressed one open.
  expect(results).toHaveLength(1);
});

test('fingerprints tell findings apart and survive a move', () => {
  expect(new Set(hashesOf([finding(), finding(), finding({ rule: 'other' })])).size).toBe(3);
  expect(hashesOf([finding({ line: 90 })])).toEqual(hashesOf([finding()]));
});

test('a run that failed says so', () => {
  const { invocations } = runOf({ status: 'failed', error: 'There is no folder app.' });
  expect(invocations[0].executionSuccessful).toBe(false);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('no folder app');
});

test("results stop at GitHub's limit", () => {
  const findings = Array(25_001).fill(finding());
  expect(JSON.parse(renderReport(report({ findings }), 'sarif')).runs[0].results.length).toBe(
    25_000,
  );
});
