import { lineStarts } from '../../files/documents/positions.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { Document, Position } from '../../files/documents/model.js';
import { valueAt, type KeyPath } from '../../files/documents/value.js';
import type { Flaw } from '../../harnesses/common/audit/model.js';
import { keyName } from '../../harnesses/common/validation.js';
import { once } from '../../lib/collections/remembered.js';
import type { Audited } from './context.js';

/** Keys written twice, where the first held rules or hooks. Every harness keeps only the last. */
export function duplicateRuleKeys({ files, audit: { ruleKeys = [] } }: Audited): Flaw[] {
  return files.all.flatMap(({ path: file, document }) => {
    if (document?.format !== 'json') return [];
    const duplicates = document.quirks.flatMap(({ path, position }) =>
      path ? [{ path, position }] : [],
    );
    const starts = once(() => lineStarts(document.text));
    const offsetOf = ({ line, column }: Position): number => (starts()[line - 1] ?? 0) + column - 1;

    // The lost value is not in the document, so it is judged by its text.
    const heldRules = (path: KeyPath, position: Position): boolean => {
      const text = document.text.slice(offsetOf(position), offsetOf(document.locate(path)));
      return ruleKeys.some((ruleKey) => {
        if (!path.every((key, index) => key === (ruleKey[index] ?? key))) return false;
        return path.length > ruleKey.length
          ? isSoftened(document, path, text)
          : holdsKey(text, ruleKey);
      });
    };

    return [...groupBy(duplicates, ({ path }) => keyName(path))]
      .filter(([, [{ path, position }]]) => heldRules(path, position))
      .map(([name, [{ path, position }]]) => ({
        at: { file, path },
        message: `${name} is written twice, and this one discards what line ${position.line} holds.`,
        repair: 'Merge the two.',
      }));
  });
}

function holdsKey(text: string, ruleKey: KeyPath): boolean {
  return new RegExp(`"${ruleKey.at(-1)}"\\s*:(?!\\s*(?:\\[\\s*\\]|\\{\\s*\\}|"allow"))`).test(text);
}

/** For a table in which each key is one rule, and its value the effect. */
function isSoftened(document: Document, path: KeyPath, text: string): boolean {
  const lost = /^"(?:[^"\\]|\\.)*"\s*:\s*"(deny|ask)"/.exec(text)?.[1];
  const kept = valueAt(document.value, path);
  return lost !== undefined && kept !== lost && kept !== 'deny';
}
