import { groupsOf } from '../../lib/collections/group-by.js';
import { byAcceptance, labelOf, subjectOf } from '../../model/findings.js';
import { code, prose, tableRow } from '../../lib/output/markdown-text.js';
import type { Finding, Location, Severity } from '../../model/report.js';
import { clipped } from '../../lib/output/safe-text.js';
import { uriPath } from '../../lib/output/uri.js';
import type { Section } from './section.js';
import { someOf } from '../../lib/text/wording.js';
import type { Cause } from '../causes.js';

export const SEVERITY_SIGNS: Record<Severity, string> = {
  error: '❌',
  warning: '⚠️',
  notice: 'ℹ️',
};

/** One enormous name must not crowd out every other finding. */
const SENTENCE_LENGTH = 2000;
const MOST_ACCEPTED = 10;

/** One item a finding. Those that share a check and a repair form a list, which states both once. */
export function findingItems(findings: Cause[], fileUrl?: string): string[] {
  return groupsOf(findings, ({ severity, check, repair, members }) => [
    severity,
    check,
    repair,
    members.length > 1 && members[0],
  ]).flatMap((group) => {
    const [first] = group;
    if (first.members.length > 1) return [causeItem(first)];
    if (group.length === 1) return [findingItem(first, fileUrl)];

    const lead = `${titleOf(first)}, ${group.length} findings\\\n${repairOf(first)}\n\n`;
    return group.map((finding, at) => {
      const line = `- ${placesOf(finding, fileUrl)}: ${sentence(finding.message)}`;
      return (at === 0 ? lead : '') + line + (at === group.length - 1 ? '\n' : '');
    });
  });
}

/** A finding as a Markdown paragraph. With `fileUrl`, its places are links. */
export function findingItem(finding: Finding, fileUrl?: string): string {
  const heading = `${titleOf(finding)} at ${placesOf(finding, fileUrl)}`;
  return `${[heading, sentence(finding.message), repairOf(finding)].join('\\\n')}\n`;
}

function causeItem(cause: Cause): string {
  const { project, message, details = [] } = cause;
  const title = project === undefined ? titleOf(cause) : `${titleOf(cause)} in ${code(project)}`;
  return `${[title, ...[message, ...details].map(sentence), repairOf(cause)].join('\\\n')}\n`;
}

function titleOf({ severity, check }: Finding): string {
  return `${SEVERITY_SIGNS[severity]} **${check}**`;
}

function repairOf({ repair }: Finding): string {
  return `**Repair:** ${sentence(repair)}`;
}

function placesOf(finding: Finding, fileUrl: string | undefined): string {
  const { harness, source } = finding;
  const origin = source ? `, from ${place(source, fileUrl)}` : '';
  return place(finding, fileUrl) + (harness ? ` (${harness})` : '') + origin;
}

export function place({ file, line }: Location, fileUrl: string | undefined): string {
  const label = code(`${file}:${line}`);
  if (fileUrl === undefined) return label;
  return `[${label}](${fileUrl.replace(/\/$/, '')}/${uriPath(file)}#L${line})`;
}

export function sentence(text: string): string {
  return prose(clipped(text, SENTENCE_LENGTH));
}

export function acceptedSection(excused: Finding[]): Section {
  const items = byAcceptance(excused).map((findings) => {
    const [{ project, acceptance }] = findings;
    return tableRow([
      labelOf(findings[0]) + (project ? ` in ${code(project)}` : ''),
      findings.length > MOST_ACCEPTED
        ? sentence(someOf(findings.map(subjectOf)))
        : findings.map((finding) => code(subjectOf(finding))).join(', '),
      sentence(acceptance?.reason ?? ''),
      sentence(acceptance?.until ?? ''),
    ]);
  });
  return {
    title: 'Accepted gaps',
    opening: '| Check | About | Reason | Until |\n| --- | --- | --- | --- |',
    items,
    noun: 'exception',
  };
}
