import { rememberedFor } from '../../lib/collections/remembered.js';
import { expressionLiterals, expressionMatcher } from '../../lib/matching/expressions.js';
import { isTable, pairsOf, valueAt } from '../../files/documents/value.js';
import type { Subject } from '../../model/subject.js';
import type { Predictor, Ruling } from '../common/prediction/model.js';
import {
  documentedPredictor,
  globPattern,
  prefixPatterns,
  type TextPattern,
} from '../common/prediction/patterns.js';
import { commandSubject, globSubject } from '../common/rules/native-subject.js';
import { nativeRule, type NativeRule, type WrittenRule } from '../common/rules/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { EDITS_SETTING, SETTINGS, TERMINAL_SETTING } from './files.js';

/** A `true` approves a call automatically. A `false` withholds that, which makes it an ask. */
export const parse = rememberedFor((files: HarnessFiles): NativeRule[] =>
  [TERMINAL_SETTING, EDITS_SETTING].flatMap((setting) =>
    pairsOf(valueAt(files.value(SETTINGS), [setting])).flatMap(([key, stated]) => {
      const approves = isTable(stated) ? stated.approve : stated;
      if (typeof approves !== 'boolean') return [];
      const rule: WrittenRule = {
        effect: approves ? 'allow' : 'ask',
        spelling: key,
        at: { file: SETTINGS, path: [setting, key] },
        apart: isTable(stated) ? 'qualified' : undefined,
      };
      return nativeRule(rule, () => ({ subject: subjectOf(rule) }));
    }),
  ),
);

export function isAboutCommands({ at }: Ruling): boolean {
  return at?.path?.[0] === TERMINAL_SETTING;
}

function subjectOf(rule: WrittenRule): Subject | undefined {
  if (!isAboutCommands(rule)) return globSubject('edit', rule.spelling);
  return rule.spelling.startsWith('/') ? undefined : commandSubject(rule.spelling, false);
}

/** A `false` beats any `true`. */
export const predict: Predictor = (files, site) => {
  const asks = parse(files)
    .filter(({ effect }) => effect === 'ask')
    .map(({ effect, spelling: key, at }) => ({ effect, spelling: `"${key}": false`, at, key }));
  return documentedPredictor(asks, site, {
    command: (rule) => (isAboutCommands(rule) ? commandPatterns(rule.key) : []),
    read: () => [],
    edit: (rule) => (isAboutCommands(rule) ? [] : alternativesOf(rule.key).map(globPattern)),
    mcp: () => [],
  });
};

function commandPatterns(key: string): TextPattern[] {
  const [, source, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(key) ?? [];
  if (source === undefined) return prefixPatterns(key);

  const matches = expressionMatcher(flags.includes('i') ? `(?i)${source}` : source);
  return [{ literals: expressionLiterals(source), matches }];
}

/** Spells out the first `{a,b}` of a glob. `[[]` and `[{]` are how it escapes a bracket. */
function alternativesOf(glob: string): string[] {
  const plain = glob.replace(/\[([[{}])\]/g, '\\$1');
  const [braces, choices] = /(?<!\\)\{([^{}]*)\}/.exec(plain) ?? [];
  if (!braces || !choices) return [plain];
  return choices.split(',').map((choice) => plain.replace(braces, () => choice));
}
