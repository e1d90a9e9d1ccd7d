import type { Span } from '../documents/syntax.js';

export type { Span };

/** A stretch that is a secret. */
export interface Hit extends Span {
  /** What it is, such as "a GitHub token". It never holds the value. */
  what: string;
}

export function shifted<Item extends Span>(span: Item, by: number): Item {
  return { ...span, start: span.start + by, end: span.end + by };
}

/** In order, with overlapping spans joined. Of two that start together, the earlier given leads. */
export function merged<Item extends Span>(spans: Item[]): Item[] {
  const result: Item[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last !== undefined && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push({ ...span });
  }
  return result;
}
