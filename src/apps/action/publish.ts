import { isWidening } from '../../model/findings.js';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as core from '@actions/core';
import { Failure } from '../../lib/failure.js';
import type { Report, Severity } from '../../model/report.js';
import { renderReport, type ReportFormat } from '../../reports/render.js';
import { forLog, oneLine } from '../../lib/output/safe-text.js';
import type { Anchored } from './anchors.js';
import { readReportFiles } from './inputs.js';
import { noteAsText, type Note } from './note.js';
import type { Outcome } from './proposal/model.js';

const OPERATIONS: readonly string[] = ['created', 'updated', 'closed'];

/** The notes go first, so that the runner's cap on annotations never drops one. */
export function annotate({ report, changedFiles }: Anchored, notes: Note[]): void {
  const reserved = { error: 0, warning: 0 };
  for (const note of notes) {
    const text = forLog(oneLine(noteAsText(note)));
    if (note.level === 'info') {
      core.info(text);
    } else {
      core[note.level](text, { title: 'checkrein' });
      reserved[note.level]++;
    }
  }
  process.stdout.write(renderReport(report, 'github', { changedFiles, reserved }));
}

export function writeSummary(env: NodeJS.ProcessEnv, markdown: string): void {
  if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, markdown);
}

export function writeReportFiles(env: NodeJS.ProcessEnv, report: Report): void {
  const write = (file: string, format: ReportFormat): void => {
    const path = resolve(env.GITHUB_WORKSPACE ?? '', file);
    const text = renderReport(report, format);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    } catch (error) {
      throw new Failure(`Could not write \`${file}\` (${(error as NodeJS.ErrnoException).code}).`);
    }
  };
  const { json, sarif } = readReportFiles();
  if (json) write(json, 'json');
  if (sarif) write(sarif, 'sarif');
}

/** `outcomes` has the fix-up pull request first, and the outputs describe the first that is live. */
export function setOutputs({ findings, changes }: Report, outcomes: Outcome[]): void {
  const count = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const live = outcomes.find(
    ({ state, pull }) => pull && state !== 'closed' && state !== 'rejected',
  );
  const { state = 'none', pull } = live ?? outcomes.find(({ state }) => state === 'closed') ?? {};

  core.setOutput('errors', count('error'));
  core.setOutput('warnings', count('warning'));
  core.setOutput(
    'widened',
    findings.filter((one) => isWidening(one) && one.severity !== 'notice').length,
  );
  core.setOutput('drift', changes.length > 0);
  core.setOutput('pull-request-number', pull?.number ?? '');
  core.setOutput('pull-request-url', pull?.url ?? '');
  core.setOutput('pull-request-operation', OPERATIONS.includes(state) ? state : 'none');
}
