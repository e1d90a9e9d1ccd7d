import { addressOf, labelOf } from '../model/findings.js';
import type { Finding, Severity } from '../model/report.js';
import { paint } from '../lib/output/paint.js';
import { clipped, oneLine, type Style, withoutStyles } from '../lib/output/safe-text.js';
import { causesOf, type Cause } from './causes.js';

const SEVERITY_STYLES: Record<Severity, Style> = {
  error: 'red',
  warning: 'yellow',
  notice: 'cyan',
};

const EXCERPT_LENGTH = 100;
const BRIEF_REPAIR = 40;

export interface TextOptions {
  colour?: boolean;
  /** Lists each finding, where otherwise one entry stands for all with the same cause. */
  verbose?: boolean;
}

/** Findings for `Terminal.print`. Sentences are not wrapped, so that a log can be searched. */
export function renderFindings(findings: readonly Finding[], options: TextOptions = {}): string {
  return renderCauses(causesOf(findings, options.verbose), options);
}

export function renderCauses(causes: Cause[], { colour = false }: TextOptions = {}): string {
  const text = causes
    .map((cause) => (cause.members.length > 1 ? groupText(cause) : findingText(cause)))
    .join('\n\n');
  return colour ? text : withoutStyles(text);
}

/** It has many places, so it starts with what is wrong. */
function groupText(cause: Cause): string {
  const { severity, check, project, message, details = [], repair } = cause;
  const scope = project === undefined ? check : `${check} in ${oneLine(project)}`;
  const heading = `${paint(SEVERITY_STYLES[severity], severity)} ${paint('dim', `${scope}:`)}`;
  const isBrief = details.length === 0 && repair.length < BRIEF_REPAIR;
  return [
    `${heading} ${oneLine(isBrief ? `${message} ${repair}` : message)}`,
    ...details.map((line) => oneLine(line)),
    !isBrief && labelled('Repair', repair),
    graceNote(cause),
  ]
    .filter(Boolean)
    .join('\n  ');
}

function findingText(finding: Finding): string {
  const { severity, message, repair, source, acceptance } = finding;
  const heading = [
    paint('bold', `${oneLine(addressOf(finding))}:`),
    paint(SEVERITY_STYLES[severity], severity),
    paint('dim', labelOf(finding)),
  ].join(' ');

  return [
    heading,
    oneLine(message),
    excerptOf(finding),
    source && labelled('Policy', addressOf(source)),
    acceptance && labelled('Accepted', acceptance.reason),
    labelled('Repair', repair),
    graceNote(finding),
  ]
    .filter(Boolean)
    .join('\n  ');
}

function graceNote({ newIn, severity }: Finding): string | undefined {
  if (!newIn || severity !== 'warning') return undefined;
  return paint(
    'dim',
    `New in checkrein ${newIn}. It fails no check until the next \`checkrein sync\`.`,
  );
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
