import { isSerious } from '../model/access.js';
import { changesText, NO_CHANGE } from './access.js';
import { counted } from '../lib/text/plural.js';
import { byAcceptance, sortedOut, subjectOf } from '../model/findings.js';
import { renderFindings } from './findings-text.js';
import type { Finding, InventoryRow, Report } from '../model/report.js';
import { paint } from '../lib/output/paint.js';
import { repairCommandFor } from './repair-command.js';
import { oneLine } from '../lib/output/safe-text.js';
import { renderTable } from '../lib/output/table.js';
import { verdictOf } from './verdict.js';

/** The report for a terminal, marked for colour. The verdict comes last, where the eye lands. */
export function textReport(report: Report): string {
  const { access } = report;
  const { fresh, inBase, excused } = sortedOut(report.findings);
  const blocks = [
    // What was widened seriously is among the findings.
    access
      ? titled(
          'Other changes to what agents may do',
          changesText(access.filter((one) => !isSerious(one))),
        )
      : inventory(report.inventory ?? []),
    titled('Accepted in the policy', byAcceptance(excused).map(acceptedLine).join('\n')),
    titled('Already in the base', renderFindings(inBase, { colour: true })),
    inBase.length > 0
      ? titled('New since the base', renderFindings(fresh, { colour: true }))
      : renderFindings(fresh, { colour: true }),
    [access?.length === 0 && NO_CHANGE, verdict(report), nextStep(report)]
      .filter(Boolean)
      .join('\n'),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function titled(title: string, body: string): string {
  return body && `${paint('bold', `${title}:`)}\n\n${body}`;
}

function acceptedLine(findings: [Finding, ...Finding[]]): string {
  const [{ check, harness, acceptance }] = findings;
  const scope = harness ? `${check} (${harness})` : check;
  const until = acceptance?.until ? `, until ${acceptance.until}` : '';
  return [
    `  ${paint('cyan', oneLine(scope + until))}: ${oneLine(acceptance?.reason ?? 'accepted')}`,
    ...findings.map((finding) => `    ${oneLine(subjectOf(finding))}`),
  ].join('\n');
}

function inventory(rows: InventoryRow[]): string {
  if (rows.length === 0) return '';
  const cells = rows.map(({ kind, name, harnesses }) => [kind, name, harnesses.join(', ')]);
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
