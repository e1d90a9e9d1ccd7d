import { LONGEST_MATCH } from '../../../files/secrets/spellings.js';

export const REDACTED = '[redacted]';

/** Replaces secrets in text that arrives in chunks, wherever the borders fall. */
export interface Redactor {
  /** Returns the text that is now known to be safe. */
  write(chunk: string): string;
  /** Returns the rest. */
  end(): string;
}

interface Span {
  start: number;
  end: number;
}

export function createRedactor(patterns: RegExp[]): Redactor {
  let pending = '';
  /** How much of `pending` an earlier marker already stands for. */
  let covered = 0;

  const release = (border: number): string => {
    let safe = '';
    for (const { start, end } of spansBefore(border, pending, patterns)) {
      if (start >= covered) safe += pending.slice(covered, start) + REDACTED;
      covered = Math.max(covered, end);
    }
    safe += pending.slice(covered, border);

    pending = pending.slice(border);
    covered = Math.max(0, covered - border);
    return safe;
  };

  return {
    write(chunk) {
      pending += chunk;
      // A match that starts in the held-back end could still be incomplete.
      return pending.length > LONGEST_MATCH ? release(pending.length - LONGEST_MATCH) : '';
    },
    end: () => release(pending.length),
  };
}

export function redact(text: string, patterns: RegExp[]): string {
  const redactor = createRedactor(patterns);
  return redactor.write(text) + redactor.end();
}

/** Every match that starts before the border, overlapping ones included, in order. */
function spansBefore(border: number, text: string, patterns: RegExp[]): Span[] {
  const spans: Span[] = [];
  for (const pattern of patterns) {
    pattern.lastIndex = 0;
    for (
      let match = pattern.exec(text);
      match && match.index < border;
      match = pattern.exec(text)
    ) {
      spans.push({ start: match.index, end: pattern.lastIndex });
      pattern.lastIndex = match.index + 1;
    }
  }
  return spans.sort((one, other) => one.start - other.start);
}
