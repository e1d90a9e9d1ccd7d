import { githubReport } from './annotations.js';
import type { Report } from '../model/report.js';
import type { RenderOptions } from './options.js';
import { forLog, jsonForLog } from '../lib/output/safe-text.js';
import { sarifOf } from './sarif.js';
import { summaryOf } from './summary/summary.js';
import { textReport } from './text.js';

export type { RenderOptions } from './options.js';

export const REPORT_FORMATS = ['text', 'json', 'github', 'sarif', 'markdown'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const RENDERERS: Record<ReportFormat, (report: Report, options: RenderOptions) => string> = {
  text: (report, { colour, verbose }) => forLog(textReport(report, verbose), colour),
  json: (report) => jsonForLog(report),
  github: githubReport,
  sarif: (report) => jsonForLog(sarifOf(report)),
  markdown: summaryOf,
};

/** The finished text, ending in a newline. It is safe to write to a terminal or a CI log as it is. */
export function renderReport(
  report: Report,
  format: ReportFormat,
  options: RenderOptions = {},
): string {
  return `${RENDERERS[format](report, options)}\n`;
}
