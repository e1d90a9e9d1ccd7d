import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import { itemsOf, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import { effectiveFiles, type HarnessFiles, type LoadedFile } from '../config-file.js';

/** A `prefix_rule(...)` call of a loaded .rules file. */
export interface PrefixRule {
  /** Each word with its alternatives. */
  words: string[][];
  decision: string;
  justification?: string;
  at: Place;
}

/** Codex passes over a .rules file that is a link, without a word. */
export function isOpenedRulesFile({ spec, linked }: LoadedFile): boolean {
  return spec.format === 'starlark' && !linked;
}

export const prefixRules = rememberedFor((files: HarnessFiles): PrefixRule[] => {
  const loaded = effectiveFiles(files).filter(isOpenedRulesFile);
  return loaded.flatMap(({ path: file, document }) =>
    itemsOf(document?.value).flatMap((call, index) =>
      valueAt(call, ['call']) === 'prefix_rule' ? [readCall(call, { file, path: [index] })] : [],
    ),
  );
});

function readCall(call: Value, at: Place): PrefixRule {
  const argument = (name: string): Value | undefined => valueAt(call, ['arguments', name]);
  const decision = argument('decision');
  const justification = argument('justification');
  return {
    words: itemsOf(argument('pattern')).map((word) =>
      typeof word === 'string' ? [word] : stringsOf(word),
    ),
    decision: typeof decision === 'string' ? decision : 'allow',
    ...(typeof justification === 'string' && { justification }),
    at,
  };
}
