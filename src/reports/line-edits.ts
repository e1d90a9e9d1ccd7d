import { diffArrays } from 'diff';

/** A line of a patch. `before` and `after` count the lines of each side that precede it. */
export interface LineEdit {
  sign: ' ' | '-' | '+';
  before: number;
  after: number;
}

/** The search for the shortest patch is quadratic. Beyond this many edits a longer one will do. */
const MAX_EDITS = 1000;

export function lineEdits(before: string[], after: string[]): LineEdit[] {
  const edits: LineEdit[] = [];
  const next = { before: 0, after: 0 };

  const changeUpTo = (beforeEnd: number, afterEnd: number): void => {
    for (; next.before < beforeEnd; next.before++) edits.push({ sign: '-', ...next });
    for (; next.after < afterEnd; next.after++) edits.push({ sign: '+', ...next });
  };

  for (const [beforeIndex, afterIndex] of keptLines(before, after)) {
    changeUpTo(beforeIndex, afterIndex);
    edits.push({ sign: ' ', before: next.before++, after: next.after++ });
  }
  changeUpTo(before.length, after.length);
  return edits;
}

interface Line {
  text: string;
  index: number;
}

/** The index on each side of every line that stays. */
function keptLines(before: string[], after: string[]): [number, number][] {
  const left = alsoIn(after, before);
  const right = alsoIn(before, after);
  const texts = (lines: Line[]): string[] => lines.map(({ text }) => text);
  const runs = diffArrays(texts(left), texts(right), { maxEditLength: MAX_EDITS });
  if (runs === undefined) return keptInOrder(left, right);

  const kept: [number, number][] = [];
  let leftAt = 0;
  let rightAt = 0;
  for (const { added, removed, count } of runs) {
    for (let step = 0; !added && !removed && step < count; step++) {
      kept.push([left[leftAt + step]?.index ?? 0, right[rightAt + step]?.index ?? 0]);
    }
    if (!added) leftAt += count;
    if (!removed) rightAt += count;
  }
  return kept;
}

/** A line that only one side has is an edit for certain, so the search can skip it. */
function alsoIn(other: string[], lines: string[]): Line[] {
  const known = new Set(other);
  return lines.flatMap((text, index) => (known.has(text) ? [{ text, index }] : []));
}

/** One pass that gives up lines of the longer side, which suits a large addition or removal. */
function keptInOrder(left: Line[], right: Line[]): [number, number][] {
  if (left.length > right.length) return keptInOrder(right, left).map(([a, b]) => [b, a]);

  const kept: [number, number][] = [];
  for (const line of right) {
    const wanted = left[kept.length];
    if (wanted?.text === line.text) kept.push([wanted.index, line.index]);
  }
  return kept;
}
