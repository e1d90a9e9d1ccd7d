import { rememberedFor } from '../../lib/collections/remembered.js';
import { expressionLiterals, expressionMatcher } from '../../lib/matching/expressions.js';
import { isTable, pairsOf, valueAt } from '../../files/documents/value.js';
import type { RuleFault } from '../common/audit/model.js';
import type { Predictor, Ruling } from '../common/prediction/model.js';
import {
  documentedPredictor,
  prefixPatterns,
  type TextPattern,
} from '../common/prediction/patterns.js';
import { commandSubject } from '../common/rules/native-subject.js';
import {
  nativeRule,
  type NativeRule,
  type RuleSense,
  type WrittenRule,
} from '../common/rules/reading.js';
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
      return nativeRule(rule, () => senseOf(rule));
    }),
  ),
);

export function isAboutCommands({ at }: Ruling): boolean {
  return at?.path?.[0] === TERMINAL_SETTING;
}

const IGNORED_IN_A_WORKSPACE: RuleFault = {
  why: `\`${EDITS_SETTING}\` is ignored in a workspace, so this prompts for no edit`,
  repair: "Move it to each user's own settings.",
  since: '1.1.0',
};

function senseOf(rule: WrittenRule): RuleSense {
  if (!isAboutCommands(rule)) return { fault: IGNORED_IN_A_WORKSPACE };
  return rule.spelling.startsWith('/') ? {} : { subject: commandSubject(rule.spelling, false) };
}

/** A `false` beats any `true`. */
export const predict: Predictor = (files, site) => {
  const asks = parse(files)
    .filter(({ effect }) => effect === 'ask')
    .map(({ effect, spelling: key, at }) => ({ effect, spelling: `"${key}": false`, at, key }));
  return documentedPredictor(asks, site, {
    command: (rule) => (isAboutCommands(rule) ? commandPatterns(rule.key) : []),
  });
};

function commandPatterns(key: string): TextPattern[] {
  const [, source, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(key) ?? [];
  if (source === undefined) return prefixPatterns(key);

  const matches = expressionMatcher(flags.includes('i') ? `(?i)${source}` : source);
  return [{ literals: expressionLiterals(source), matches }];
}
