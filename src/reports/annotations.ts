import { headlineOf } from './access.js';
import { counted } from '../lib/text/plural.js';
import { isExcused, labelOf, SEVERITIES } from '../model/findings.js';
import { renderCauses } from './findings-text.js';
import type { Finding, Location, Report, Severity } from '../model/report.js';
import type { RenderOptions } from './options.js';
import { clipped, forLog, oneLine } from '../lib/output/safe-text.js';
import { verdictOf } from './verdict.js';
import { causesOf, type Cause } from './causes.js';

/** Of each severity, the runner keeps this many for a step. */
const CAP = 10;
/** The runner cuts a message at 4,096 characters. This leaves room for the place and the repair. */
const PART_LENGTH = 1300;

interface Annotation extends Location {
  severity: Severity;
  title: string;
  message: string;
}

/** Workflow commands, then as plain lines the findings that the cap leaves out, and the verdict. */
export function githubReport(report: Report, options: RenderOptions): string {
  const changed = new Set(options.changedFiles);
  // An entry takes the place of its first finding, which should be one that the reviewer sees.
  const isSeen = (finding: Finding): number => Number(changed.has(anchorOf(finding, changed).file));
  const seenFirst = worthShowing(report).toSorted((one, other) => isSeen(other) - isSeen(one));
  const findings = causesOf(seenFirst, options.verbose);
  const annotated = new Set(chosen(findings, changed, options));
  const rest = findings.filter((finding) => !annotated.has(finding));
  const commands = [...annotated].map((finding) => workflowCommand(annotation(finding, changed)));
  if (report.error !== undefined) {
    commands.unshift(`::error title=checkrein::${escapedData(forLog(oneLine(report.error)))}`);
  }

  const overflow = [
    `GitHub shows ${CAP} annotations of each severity. ${counted(rest.length, 'more finding')}:`,
    renderCauses(rest),
  ];
  const log = [
    ...(rest.length > 0 ? overflow : []),
    ...(report.access ? [oneLine(headlineOf(report.access))] : []),
    verdictOf(report),
  ];
  return [...commands, forLog(log.join('\n\n'))].join('\n');
}

/** The base's old warnings are no business of a pull request's, unless they are why it fails. */
function worthShowing({ findings, access, status }: Report): Finding[] {
  const failsByWarnings =
    status !== 'clean' && !findings.some(({ severity }) => severity === 'error');
  if (!access || failsByWarnings) return findings;
  return findings.filter(({ inBase, severity }) => !inBase || severity === 'error');
}

/** The findings that the runner will keep as annotations, most severe first. */
function chosen(findings: Cause[], changed: Set<string>, options: RenderOptions): Cause[] {
  const distance = (finding: Finding): number => {
    if (isExcused(finding)) return 3;
    if (finding.inBase) return 2;
    return changed.has(anchorOf(finding, changed).file) ? 0 : 1;
  };

  return SEVERITIES.flatMap((severity) =>
    findings
      .filter((finding) => finding.severity === severity)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, Math.max(CAP - (options.reserved?.[severity] ?? 0), 0)),
  );
}

/** When a pull request edits the policy and not the file that drifted, the reviewer is there. */
function anchorOf(finding: Finding, changed: Set<string>): Location {
  const { source } = finding;
  return source && changed.has(source.file) && !changed.has(finding.file) ? source : finding;
}

function annotation(finding: Cause, changed: Set<string>): Annotation {
  const { severity, acceptance } = finding;
  const { file, line, column } = anchorOf(finding, changed);
  const part = (text: string): string => clipped(oneLine(text), PART_LENGTH);

  // The log shows an annotation without its place, so the message repeats it.
  const lines = [
    `${part(finding.file)}:${finding.line}: ${part([finding.message, ...(finding.details ?? [])].join(' '))}`,
    acceptance && isExcused(finding)
      ? `Accepted: ${part(acceptance.reason)}`
      : `Repair: ${part(finding.repair)}`,
  ];
  const title = labelOf(finding);
  return { severity, title, message: forLog(lines.join('\n')), file, line, column };
}

function workflowCommand({ severity, title, message, file, line, column }: Annotation): string {
  const properties = Object.entries({ file, line, col: column, title })
    .map(([name, value]) => `${name}=${escapedProperty(String(value))}`)
    .join(',');
  return `::${severity} ${properties}::${escapedData(message)}`;
}

function escapedData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapedProperty(text: string): string {
  return escapedData(forLog(text)).replace(/[:,]/g, encodeURIComponent);
}
