import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HARNESS_IDS } from '../../../src/model/harness-ids.js';
import { check, sync } from '../../../src/apps/library.js';
import { examine } from '../../../src/checks/examination/examine.js';
import { openProject } from '../../../src/plan/project/open.js';
import { planRemoval } from '../../../src/apps/sync/removal.js';
import { reportOn } from '../../../src/checks/examination/report.js';
import { renderDiff } from '../../../src/reports/diff.js';
import { renderReport, REPORT_FORMATS } from '../../../src/reports/render.js';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { writeChanges } from '../../../src/files/workspace/write.js';
import { existingFiles, policy, rule } from '../../support/arbitraries.js';
import { githubToken, leaks } from '../../support/credentials.js';
import { folder } from '../../support/repository.js';

// PROPERTY_RUNS and PROPERTY_SEED explore further than the quick default.
const holds = (...parts) =>
  fc.assert(fc.property(policy(HARNESS_IDS), existingFiles, ...parts), {
    numRuns: Number(process.env.PROPERTY_RUNS ?? 25),
    seed: Number(process.env.PROPERTY_SEED ?? 1),
  });

function syncAll(project) {
  const { status, findings } = sync({ cwd: project.root, acceptUnenforced: true });
  expect(status === 'synced' ? [] : findings).toEqual([]);
}

function synced(source, files) {
  const project = folder({ 'checkrein.toml': source, ...files });
  syncAll(project);
  return project;
}

function agentFiles(project) {
  const { 'checkrein.toml': _policy, 'checkrein.lock': _lock, ...files } = project.snapshot();
  return files;
}

/** A hand-written file may have faults of its own, which are not the policy's. */
const driftIn = (project) =>
  check({ cwd: project.root }).findings.filter(
    ({ check, severity, accepted }) =>
      !accepted &&
      (severity === 'error' ? check !== 'config-unreadable' : check === 'update-available'),
  );

test('after a sync, check is clean and a second sync changes nothing', () => {
  holds((source, files) => {
    const project = synced(source, files);
    expect(driftIn(project)).toEqual([]);
    expect(sync({ cwd: project.root }).changes).toEqual([]);
  });
});

test('that also holds on the way from one policy to another', () => {
  holds(policy(HARNESS_IDS), (source, files, next) => {
    const project = synced(source, files);
    project.write('checkrein.toml', next);
    syncAll(project);
    expect(driftIn(project)).toEqual([]);
    expect(sync({ cwd: project.root }).changes).toEqual([]);
  });
});

test('every byte outside our entries survives, so removing them restores each file', () => {
  holds((source, files) => {
    const project = synced(source, files);
    const { changes } = planRemoval(diskWorkspace(project.root), {
      keepRules: false,
      force: false,
    });
    writeChanges(project.root, changes);
    expect(agentFiles(project)).toEqual(files);
  });
});

test('adding and then removing a rule restores the files', () => {
  holds(rule, (source, files, extra) => {
    const project = synced(source, files);
    const before = agentFiles(project);
    for (const text of [source + extra('extra'), source]) {
      project.write('checkrein.toml', text);
      syncAll(project);
    }
    expect(agentFiles(project)).toEqual(before);
  });
});

test('a planted secret is found, and is in no output', () => {
  const place = fc.constantFrom(
    (token) => ({ command: 'mine', env: { GITHUB_TOKEN: token } }),
    (token) => ({ command: 'mine', args: [`--token=${token}`] }),
    (token) => ({ type: 'http', url: `https://example.com/?key=${token}` }),
  );
  holds(fc.string(), place, fc.constantFrom(0, 2), (source, files, seed, entry, indent) => {
    const token = githubToken(seed);
    const planted = JSON.stringify({ mcpServers: { mine: entry(token) } }, null, indent);
    const project = folder({ 'checkrein.toml': source, ...files, '.mcp.json': planted });

    const dryRun = sync({ cwd: project.root, dryRun: true, acceptUnenforced: true });
    const opened = openProject(diskWorkspace(project.root));
    const report = reportOn([examine(opened)], { repository: null, commit: null });
    const diff = renderDiff(opened.plan.changes, '');
    const outputs = [
      JSON.stringify(dryRun),
      diff,
      ...REPORT_FORMATS.map((format) => renderReport(report, format, { diff })),
    ];

    expect(report.findings.map(({ check }) => check)).toContain('secret-literal');
    expect(leaks(outputs.join('\n'), token.slice(4))).toEqual([]);
  });
});
