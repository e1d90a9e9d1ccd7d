import { addressOf } from '../model/findings.js';
import type { Finding, Severity } from '../model/report.js';
import { paint } from '../lib/output/paint.js';
import { clipped, oneLine, type Style, withoutStyles } from '../lib/output/safe-text.js';

const SEVERITY_STYLES: Record<Severity, Style> = {
  error: 'red',
  warning: 'yellow',
  notice: 'cyan',
};

const EXCERPT_LENGTH = 100;

/** Findings for `Terminal.print`. Sentences are not wrapped, so that a log can be searched. */
export function renderFindings(
  findings: readonly Finding[],
  { colour = false }: { colour?: boolean } = {},
): string {
  const text = findings.map(findingText).join('\n\n');
  return colour ? text : withoutStyles(text);
}

function findingText(finding: Finding): string {
  const { severity, check, harness, message, repair, source, acceptance, newIn } = finding;
  const heading = [
    paint('bold', `${oneLine(addressOf(finding))}:`),
    paint(SEVERITY_STYLES[severity], severity),
    paint('dim', harness ? `${check} (${harness})` : check),
  ].join(' ');

  return [
    heading,
    oneLine(message),
    excerptOf(finding),
    source && labelled('Policy', addressOf(source)),
    acceptance && labelled('Accepted', acceptance.reason),
    labelled('Repair', repair),
    newIn && severity === 'warning' && paint('dim', graceNote(newIn)),
  ]
    .filter(Boolean)
    .join('\n  ');
}

function graceNote(release: string): string {
  return `New in checkrein ${release}. It fails no check until the next \`checkrein sync\`.`;
}

function labelled(label: string, text: string): string {
  return `${paint('bold', `${label}:`)} ${oneLine(text)}`;
}

/** Of a long line, such as minified JSON, the part around the column. */
function excerptOf({ excerpt, line, column }: Finding): string | undefined {
  if (!excerpt?.trim()) return undefined;
  const start = Math.min(column - EXCERPT_LENGTH / 2, excerpt.length - EXCERPT_LENGTH);
  const shown = start > 0 ? `…${excerpt.slice(start + 1)}` : excerpt.trim();
  return `${paint('dim', `${line} |`)} ${oneLine(clipped(shown, EXCERPT_LENGTH))}`;
}
