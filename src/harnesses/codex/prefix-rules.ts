import type { Place } from '../../documents/model.js';
import { itemsOf, stringsOf, valueAt, type Value } from '../../documents/value.js';
import { rememberedFor } from '../../remembered.js';
import { effectiveFiles, type HarnessFiles } from '../config-file.js';

/** A `prefix_rule(...)` call of a loaded .rules file. */
export interface PrefixRule {
  /** Each word with its alternatives. */
  words: string[][];
  decision: string;
  justification?: string;
  at: Place;
}

export const prefixRules = rememberedFor((files: HarnessFiles): PrefixRule[] => {
  // Codex passes over a .rules file that is a link, without a word.
  const loaded = effectiveFiles(files).filter(
    ({ spec, linked }) => spec.format === 'starlark' && !linked,
  );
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
