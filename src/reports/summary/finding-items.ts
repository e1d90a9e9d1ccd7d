import { byException, subjectOf } from '../findings.js';
import { code, prose, tableRow } from '../markdown-text.js';
import type { Finding, Location, Severity } from '../model.js';
import { clipped } from '../safe-text.js';
import { uriPath } from '../uri.js';
import type { Section } from './section.js';

export const SEVERITY_SIGNS: Record<Severity, string> = {
  error: '❌',
  warning: '⚠️',
  notice: 'ℹ️',
};

/** One enormous name must not crowd out every other finding. */
const SENTENCE_LENGTH = 2000;

/** A finding as a Markdown paragraph. With `fileUrl`, its places are links. */
export function findingItem(finding: Finding, fileUrl?: string): string {
  const { severity, check, harness, message, repair, source } = finding;
  const scope = harness ? ` (${harness})` : '';
  const origin = source ? `, from ${place(source, fileUrl)}` : '';
  return [
    `${SEVERITY_SIGNS[severity]} **${check}**${scope} at ${place(finding, fileUrl)}${origin}`,
    sentence(message),
    `**Repair:** ${sentence(repair)}\n`,
  ].join('\\\n');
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
  const items = byException(excused).map((findings) => {
    const [{ check, harness, project, acceptance }] = findings;
    return tableRow([
      [check, harness && `(${harness})`, project && `in ${code(project)}`]
        .filter(Boolean)
        .join(' '),
      findings.map((finding) => code(subjectOf(finding))).join(', '),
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
