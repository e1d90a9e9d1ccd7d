import { UNKNOWN } from '../../model/programs/arguments.js';

/** The items of a longer range would only repeat the same verdict. */
const MAX_RANGE = 12;

/** Expands `a{b,c}` and `{1..3}`. A backslash protects the character after it. */
export function expandBraces(pattern: string, spend: (work: number) => void): string[] {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    spend(1 + word.length / 64);
    const group = innermostGroup(word);
    if (!group) {
      expanded.push(word);
      continue;
    }
    const [before, after] = [word.slice(0, group.start), word.slice(group.end + 1)];
    for (const choice of group.choices.toReversed()) pending.push(before + choice + after);
  }
  return expanded;
}

interface Group {
  start: number;
  end: number;
  choices: string[];
}

function innermostGroup(word: string): Group | undefined {
  // For each open brace: where it is, and then where its commas are.
  const open: number[][] = [];
  for (let at = 0; at < word.length; at++) {
    const character = word[at];
    if (character === '\\') at++;
    else if (character === '{') open.push([at]);
    else if (character === ',') open.at(-1)?.push(at);
    else if (character === '}') {
      const marks = open.pop() ?? [];
      const pieces = marks.map((mark, index) => word.slice(mark + 1, marks[index + 1] ?? at));
      const choices = pieces.length === 1 ? range(pieces.join('')) : pieces;
      if (choices.length > 0) return { start: marks[0] ?? 0, end: at, choices };
    }
  }
  return undefined;
}

function range(text: string): string[] {
  const [, from, to] = /^([1-9]\d*|0)\.\.(\d+)$/.exec(text) ?? [];
  if (from === undefined) return [];
  const [low, high] = [Math.min(Number(from), Number(to)), Math.max(Number(from), Number(to))];
  if (high - low >= MAX_RANGE) return [from, UNKNOWN];
  return Array.from({ length: high - low + 1 }, (_, offset) => String(low + offset));
}
