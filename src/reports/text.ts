import { agentNames } from '../harnesses/registry.js';
import { isSerious } from '../model/access.js';
import { changesText, NO_CHANGE } from './access.js';
import { counted } from '../lib/text/plural.js';
import { byAcceptance, labelOf, sortedOut, subjectOf } from '../model/findings.js';
import { renderCauses } from './findings-text.js';
import type { Finding, InventoryRow, Report } from '../model/report.js';
import { paint } from '../lib/output/paint.js';
import { repairCommandFor } from './repair-command.js';
import { oneLine } from '../lib/output/safe-text.js';
import { renderTable } from '../lib/output/table.js';
import { verdictOf } from './verdict.js';
import { someOf } from '../lib/text/wording.js';
import { causesOf, type Cause } from './causes.js';
import { agentCount, caveatLines, remarksOf } from './caveats.js';

const MOST_ACCEPTED = 4;

/**
 * The report for a terminal, marked for colour. What is wrong comes first, and then the verdict is
 * last, where the eye lands. With nothing wrong, the verdict leads.
 */
export function textReport(report: Report, verbose = false): string {
  const { access, coverage } = report;
  const { fresh, inBase, excused } = sortedOut(report.findings);
  const [freshCauses, baseCauses] = [causesOf(fresh, verbose), causesOf(inBase, verbose)];
  const listOf = (causes: Cause[]): string => renderCauses(causes, { colour: true });
  const accepted = byAcceptance(excused).map((findings) => acceptedLine(findings, verbose));
  const caveats = verbose ? caveatLines(remarksOf(coverage), agentCount(coverage)) : [];

  const body = [
    inBase.length > 0 ? titled('New since the base', listOf(freshCauses)) : listOf(freshCauses),
    // What was widened seriously is among the findings.
    access
      ? titled(
          'Other changes to what agents may do',
          changesText(access.filter((one) => !isSerious(one))),
        )
      : inventory(report.inventory ?? []),
    titled('Already in the base', listOf(baseCauses)),
    titled('Accepted in the policy', accepted.join('\n')),
    titled('What gets past the rules', caveats.map((line) => `- ${oneLine(line)}`).join('\n')),
  ];
  const isGrouped = freshCauses.length + baseCauses.length < fresh.length + inBase.length;
  const closing = [
    access?.length === 0 && NO_CHANGE,
    verdict(report) + (isGrouped ? paint('dim', ' `--verbose` lists each finding.') : ''),
    nextStep(report),
  ]
    .filter(Boolean)
    .join('\n');

  const isNews = fresh.some(({ severity }) => severity !== 'notice');
  return (isNews ? [...body, closing] : [closing, ...body]).filter(Boolean).join('\n\n');
}

function titled(title: string, body: string): string {
  return body && `${paint('bold', `${title}:`)}\n\n${body}`;
}

function acceptedLine(findings: [Finding, ...Finding[]], verbose: boolean): string {
  const subjects = findings.map(subjectOf);
  const lines = verbose || subjects.length <= MOST_ACCEPTED ? subjects : [someOf(subjects)];
  const [first] = findings;
  const { acceptance } = first;
  const until = acceptance?.until ? `, until ${acceptance.until}` : '';
  return [
    `  ${paint('cyan', oneLine(labelOf(first) + until))}: ${oneLine(acceptance?.reason ?? 'accepted')}`,
    ...lines.map((line) => `    ${oneLine(line)}`),
  ].join('\n');
}

function inventory(rows: InventoryRow[]): string {
  if (rows.length === 0) return '';
  const cells = rows.map(({ kind, name, harnesses }) => [kind, name, agentNames(harnesses)]);
  return renderTable(['Kind', 'Name', 'Found in'], cells);
}

function verdict(report: Report): string {
  const hasWarnings = report.findings.some(({ severity }) => severity !== 'notice');
  const passing = hasWarnings ? 'yellow' : 'green';
  return paint(report.status === 'clean' ? passing : 'red', verdictOf(report));
}

function nextStep({ status, mode, harnesses, findings, changes }: Report): string | undefined {
  if (status === 'failed') return undefined;
  if (mode === 'audit' && harnesses.length > 0) {
    return 'Next: `checkrein init` writes one policy from these files.';
  }
  const command = repairCommandFor(findings, {});
  const effect = changes.length > 0 ? ` to bring ${counted(changes.length, 'file')} in line` : '';
  return command && `Run \`${command}\`${effect}.`;
}
