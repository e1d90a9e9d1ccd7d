// What a script prints for the agent to see, as against what it hands to another program or a file.
import type { Command, SyntaxNode, WordPart } from 'unbash';
import { suspicionOf } from '../../files/secrets/names.js';
import { isAmong } from '../../lib/collections/name-table.js';
import { record, type ShellState } from './scope.js';

/** With these, `sort` opens the files that its input names, or keeps the names for later. */
const USES_NAMES = /^(?:--files0|--output|-[a-z]*o)/;

/** Whether a stage of a pipeline only prints its input again. */
export function passesOn(node: SyntaxNode): boolean {
  return (
    node.type === 'Command' &&
    node.redirects.length === 0 &&
    isAmong(node.name?.text ?? '', 'cat head tail sort uniq less more') &&
    !node.args.some(({ text }) => USES_NAMES.test(text))
  );
}

/** To echo a credential of the environment comes to `printenv`, which a rule can name. */
export function recordEchoed({ name, args }: Command, scope: ShellState): void {
  const prints = isAmong(name?.text.toLowerCase() ?? '', 'echo printf write-host write-output');
  if (!prints || !scope.isShown || args[0]?.text === '-v') return;

  const parts = args.flatMap((word) => (word.type === 'Word' && word.parts) || []);
  for (const variable of parts.flatMap(variablesIn)) {
    const isCredential = (suspicionOf(variable) ?? 'possible') !== 'possible';
    if (!isCredential || scope.variables.has(variable)) continue;
    record(scope, { kind: 'run', words: ['printenv', variable] });
  }
}

/** Those that stand with their whole value, which in `${#NAME}` and `${NAME:+set}` they do not. */
function variablesIn(part: WordPart): string[] {
  if (part.type === 'DoubleQuoted') return part.parts.flatMap(variablesIn);
  if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion') return [];
  return /^\$\{?(\w+)(?:\}?$|:?[-=?])/.exec(part.text)?.slice(1) ?? [];
}
