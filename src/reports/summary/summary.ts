import { isSerious } from '../../model/access.js';
import { changeSections, headlineOf } from '../access.js';
import { sortedOut } from '../../model/findings.js';
import { prose } from '../../lib/output/markdown-text.js';
import type { Report } from '../../model/report.js';
import type { RenderOptions } from '../options.js';
import { clipped, forLog } from '../../lib/output/safe-text.js';
import { tallyOf, verdictOf } from '../verdict.js';
import { acceptedSection, findingItems, SEVERITY_SIGNS } from './finding-items.js';
import { caveatSection, coverageSection, inventorySection } from './grids.js';
import { commandSection, diffSection } from './next-step.js';
import { fitted, SUMMARY_BYTES, type Section } from './section.js';
import { causesOf, type Cause } from '../causes.js';

const VERDICT_LENGTH = 1000;
/** With more findings than this, the command that repairs them goes above them. */
const FEW_FINDINGS = 5;

/** The report as a reviewer reads it, in a job summary, a comment or an issue. */
export function summaryOf(report: Report, options: RenderOptions): string {
  const { fileUrl, verbose, notes = [], maxBytes = SUMMARY_BYTES } = options;
  const { fresh, inBase, excused } = sortedOut(
    // The table holds each of these, and more.
    report.findings.filter(({ check }) => check !== 'access-widened'),
  );
  const notices = fresh.filter(({ severity }) => severity === 'notice');
  const serious = fresh.filter(({ severity }) => severity !== 'notice');

  const list = (title: string, causes: Cause[], folded = true): Section => ({
    title,
    folded,
    items: findingItems(causes, fileUrl),
    noun: 'finding',
  });
  const causes = causesOf(serious, verbose);
  const findings = list(inBase.length > 0 ? 'New findings' : 'Findings', causes, false);
  const command = commandSection(report, options);
  const inventory = inventorySection(report);
  const grouped = causes.flatMap(({ members }) => (members.length > 1 ? members : []));
  const isCommandFirst = report.mode !== 'audit' && causes.length > FEW_FINDINGS;

  return fitted(
    forLog([...opening(report), ...notes].join('\n\n')),
    [
      ...changeSections(report.access ?? [], fileUrl),
      ...(isCommandFirst ? [command, findings, inventory] : [findings, inventory, command]),
      list(
        `Each of the ${grouped.length} findings that are summed up above`,
        causesOf(grouped, true),
      ),
      list(tallyOf(notices), causesOf(notices, verbose)),
      list(`Already in the base: ${tallyOf(inBase)}`, causesOf(inBase, verbose)),
      coverageSection(report),
      caveatSection(report),
      acceptedSection(excused),
      diffSection(report, options),
    ],
    maxBytes,
  );
}

/** On a pull request, the worst that it lets agents do comes before all else. */
function opening(report: Report): string[] {
  const { access, status } = report;
  const line = (text: string): string => prose(clipped(text, VERDICT_LENGTH));
  const heading = (text: string): string => `### ${signOf(report)} checkrein: ${line(text)}`;
  const verdict = verdictOf(report);
  if (!access) return [heading(verdict)];
  const headline = headlineOf(access);
  // A failure with another cause must not hide behind a harmless change.
  const isSideIssue = status !== 'clean' && !access.some(isSerious);
  return isSideIssue ? [heading(verdict), line(headline)] : [heading(headline), line(verdict)];
}

function signOf({ status, findings }: Report): string {
  if (status !== 'clean') return SEVERITY_SIGNS.error;
  return findings.some(({ severity }) => severity !== 'notice') ? SEVERITY_SIGNS.warning : '✅';
}
