import { SHORTEST_SECRET } from './literals.js';
import type { Span } from './span.js';

/** Below this length a value could be part of an unrelated word. */
const DISTINCTIVE = 8;

/** Prepares to find every one of many values in one pass over a text. */
export function searchFor(values: Iterable<string>): (text: string) => Span[] {
  const wanted = new Set([...values].filter((value) => value.length >= SHORTEST_SECRET));
  const lengthsByStart = new Map<string, Set<number>>();
  for (const value of wanted) {
    const start = value.slice(0, SHORTEST_SECRET);
    lengthsByStart.set(start, (lengthsByStart.get(start) ?? new Set<number>()).add(value.length));
  }

  return (text) => {
    const spans: Span[] = [];
    if (wanted.size === 0) return spans;

    for (let start = 0; start < text.length; start++) {
      let longest = 0;
      for (const length of lengthsByStart.get(text.slice(start, start + SHORTEST_SECRET)) ?? []) {
        if (length <= longest || !wanted.has(text.slice(start, start + length))) continue;
        if (length >= DISTINCTIVE || standsAlone(text, start, start + length)) longest = length;
      }
      if (longest === 0) continue;
      spans.push({ start, end: start + longest });
      start += longest - 1;
    }
    return spans;
  };
}

function standsAlone(text: string, start: number, end: number): boolean {
  return !/[A-Za-z\d]/.test(text.charAt(start - 1) + text.charAt(end));
}
