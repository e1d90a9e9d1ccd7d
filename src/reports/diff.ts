import { maskerFor } from '../files/secrets/mask.js';
import { decodeText } from '../files/workspace/text.js';
import type { FileChange } from '../files/workspace/tree.js';
import { type LineEdit, lineEdits } from './line-edits.js';
import { paint } from '../lib/output/paint.js';
import type { Style } from '../lib/output/safe-text.js';

const CONTEXT = 3;

type Mask = (text: string) => string;

/**
 * The changes as a git patch, with paths from the git root. Secrets are masked and binary content
 * is left out; with neither, `git apply` takes it.
 */
export function renderDiff(changes: readonly FileChange[], prefix: string): string {
  const mask = maskerFor(
    changes.flatMap(({ file, before, content }) =>
      [before, content].map((bytes) => ({ file, text: textOf(bytes) ?? '' })),
    ),
  );
  return changes
    .map((change) => filePatch(change, prefix + change.file, (text) => mask(text, change.file)))
    .join('');
}

const LINE_STYLES: [RegExp, Style][] = [
  [/^(?:diff |--- |\+\+\+ )/, 'bold'],
  [/^@@/, 'cyan'],
  [/^\+/, 'green'],
  [/^-/, 'red'],
];

/** The same patch, marked for colour, as `Terminal.print` takes it. */
export function paintedDiff(patch: string): string {
  return patch.trimEnd().replace(/[^\r\n]+/g, (line) => {
    const style = LINE_STYLES.find(([pattern]) => pattern.test(line))?.[1];
    return style ? paint(style, line) : line;
  });
}

/** Undefined for binary content. */
function textOf(bytes: Uint8Array | undefined): string | undefined {
  if (bytes === undefined) return '';
  return bytes.includes(0) ? undefined : decodeText(bytes);
}

function filePatch(change: FileChange, path: string, mask: Mask): string {
  const { before, content } = change;
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const isSame = Buffer.from(before ?? []).equals(content ?? new Uint8Array());
  const header = `diff --git ${a} ${b}\n${modeLines(change, isSame)}`;
  if (isSame) return header;

  const [from, to] = [before ? a : '/dev/null', content ? b : '/dev/null'];
  const [oldText, newText] = [textOf(before), textOf(content)];
  if (oldText === undefined || newText === undefined) {
    return `${header}Binary files ${from} and ${to} differ\n`;
  }
  return `${header}--- ${terminated(from)}\n+++ ${terminated(to)}\n${hunks(oldText, newText, mask)}`;
}

function modeLines(change: FileChange, isSame: boolean): string {
  const mode = (executable: boolean): string => (executable ? '100755' : '100644');
  const { before, content, executable } = change;
  if (!before) return `new file mode ${mode(executable)}\n`;
  if (!content) return `deleted file mode ${mode(change.wasExecutable ?? executable)}\n`;

  // A change that leaves the bytes as they are can only be one of the run bit.
  const was = change.wasExecutable ?? (isSame ? !executable : executable);
  return was === executable ? '' : `old mode ${mode(was)}\nnew mode ${mode(executable)}\n`;
}

/** Git's quoting, for a name that would otherwise break its line. */
function quoted(path: string): string {
  const escaped = path.replace(/["\\\p{Cc}]/gu, (character) =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );
  return escaped === path ? path : `"${escaped}"`;
}

function terminated(name: string): string {
  return name.includes(' ') ? `${name}\t` : name;
}

/** The real lines are compared and the masked ones shown, so a changed secret is still a change. */
function hunks(oldText: string, newText: string, mask: Mask): string {
  const [oldShown, newShown] = [linesOf(mask(oldText)), linesOf(mask(newText))];

  const shown = ({ sign, before, after }: LineEdit): string => {
    const line = (sign === '+' ? newShown[after] : oldShown[before]) ?? '';
    return sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`);
  };
  return nearChanges(lineEdits(linesOf(oldText), linesOf(newText)))
    .map(
      (hunk) =>
        `@@ -${range(hunk, 'before')} +${range(hunk, 'after')} @@\n${hunk.map(shown).join('')}`,
    )
    .join('');
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function nearChanges(edits: LineEdit[]): LineEdit[][] {
  const stretches: { start: number; end: number }[] = [];
  edits.forEach(({ sign }, index) => {
    if (sign === ' ') return;
    const [start, end] = [Math.max(index - CONTEXT, 0), index + CONTEXT + 1];
    const last = stretches.at(-1);
    if (last && start <= last.end) last.end = end;
    else stretches.push({ start, end });
  });
  return stretches.map(({ start, end }) => edits.slice(start, end));
}

function range(hunk: LineEdit[], side: 'before' | 'after'): string {
  const foreign = side === 'before' ? '+' : '-';
  const length = hunk.filter(({ sign }) => sign !== foreign).length;
  return `${(hunk[0]?.[side] ?? 0) + Math.min(length, 1)},${length}`;
}
