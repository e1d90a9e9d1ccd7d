import { prose } from '../../lib/output/markdown-text.js';
import type { Event } from './event.js';

/** Something that the Action did or could not do, as opposed to a finding about the files. */
export interface Note {
  /** A `warning` and an `error` are annotations too, and an `error` fails the step. */
  level: 'info' | 'warning' | 'error';
  /** Plain text, in which backticks set off code. */
  text: string;
  link?: { label: string; url: string };
}

/**
 * Forks and Dependabot get a token that cannot write, which is no fault of their pull request.
 * Anywhere else, a run that cannot deliver what it was asked for must not stay green.
 */
export function setback(event: Event, text: string): Note {
  return { level: event.kind === 'branch' ? 'error' : 'warning', text };
}

export function noteAsMarkdown({ level, text, link }: Note): string {
  const sign = level === 'info' ? '' : '⚠️ ';
  return sign + prose(text) + (link ? ` [${link.label}](${link.url})` : '');
}

export function noteAsText({ text, link }: Note): string {
  return link ? `${text} ${link.url}` : text;
}
