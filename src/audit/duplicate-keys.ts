import type { Document, Quirk } from '../documents/model.js';
import type { KeyPath } from '../documents/value.js';
import type { Flaw } from '../harnesses/audit.js';
import { keyName } from '../harnesses/shape.js';
import type { Audited } from './context.js';

/** Keys written twice, where the first held rules or hooks. Every harness keeps only the last. */
export function duplicateRuleKeys({ files, audit }: Audited): Flaw[] {
  return files.all.flatMap(({ path: file, document }) => {
    if (document?.format !== 'json') return [];
    const lost = new Map(
      document.quirks
        .toReversed()
        .flatMap((quirk) => (quirk.path ? [[keyName(quirk.path), quirk] as const] : [])),
    );
    return [...lost]
      .filter(([, quirk]) => audit.ruleKeys?.some((key) => heldRules(document, quirk, key)))
      .map(([name, { path, position }]) => ({
        at: { file, path },
        message: `${name} is written twice, and this one discards what line ${position.line} holds.`,
        repair: 'Merge the two.',
      }));
  });
}

/** The lost value is not in the document, so its text is searched for the key that holds rules. */
function heldRules(document: Document, { path = [], position }: Quirk, ruleKey: KeyPath): boolean {
  if (!path.every((key, index) => key === ruleKey[index])) return false;

  const kept = document.locate(path);
  const lines = document.text.split('\n').slice(position.line - 1, kept.line);
  lines.push(lines.pop()?.slice(0, kept.column - 1) ?? '');
  const text = lines.join('\n').slice(position.column - 1);
  return new RegExp(`"${ruleKey.at(-1)}"\\s*:(?!\\s*(?:\\[\\s*\\]|\\{\\s*\\}|"allow"))`).test(text);
}
