import { lineStarts } from '../positions.js';
import type { Reading } from '../syntax.js';

export function readLines(text: string): Reading {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return {
    value: lines,
    quirks: () => [],
    members() {
      const starts = lineStarts(text);
      return lines.map((line, index) => {
        const start = starts[index] ?? 0;
        return { path: [index], start, node: { start, end: start + line.length } };
      });
    },
  };
}
