import { pairsOf, valueAt } from '../../files/documents/value.js';
import {
  globPattern,
  patternPredictor,
  prefixPatterns,
  type Pattern,
} from '../common/prediction/documented.js';
import { expressionLiterals, expressionMatcher } from '../../lib/matching/expressions.js';
import type { Predictor, Ruling } from '../common/prediction/model.js';
import { EDITS_SETTING, SETTINGS, TERMINAL_SETTING } from './files.js';

/** A `false` withholds automatic approval, and beats any `true`. */
export const predict: Predictor = (files, site) => {
  const withheld = (setting: string, patternsOf: (key: string) => Pattern[]): [Pattern, Ruling][] =>
    pairsOf(valueAt(files.value(SETTINGS), [setting]))
      .filter(([, approval]) => approval === false || valueAt(approval, ['approve']) === false)
      .flatMap(([key]) => {
        const at = { file: SETTINGS, path: [setting, key] };
        const ruling: Ruling = { effect: 'ask', spelling: `"${key}": false`, at };
        return patternsOf(key).map((pattern): [Pattern, Ruling] => [pattern, ruling]);
      });

  const commands = withheld(TERMINAL_SETTING, commandPatterns);
  const edits = withheld(EDITS_SETTING, (glob) =>
    alternativesOf(glob).map((one) => globPattern('edit', one)),
  );
  return patternPredictor([...commands, ...edits], site);
};

function commandPatterns(key: string): Pattern[] {
  const [, source, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(key) ?? [];
  if (source === undefined) return prefixPatterns(key);

  const matches = expressionMatcher(flags.includes('i') ? `(?i)${source}` : source);
  return [{ kind: 'command', literals: expressionLiterals(source), matches }];
}

/** Spells out the first `{a,b}` of a glob. `[[]` and `[{]` are how it escapes a bracket. */
function alternativesOf(glob: string): string[] {
  const plain = glob.replace(/\[([[{}])\]/g, '\\$1');
  const [braces, choices] = /(?<!\\)\{([^{}]*)\}/.exec(plain) ?? [];
  if (!braces || !choices) return [plain];
  return choices.split(',').map((choice) => plain.replace(braces, () => choice));
}
