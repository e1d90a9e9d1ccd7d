import type { KeyPath } from '../../../files/documents/value.js';
import type { Support } from '../../../model/level.js';
import type { Policy } from '../../../model/policy.js';
import { modifierAnswers, type Modifier, type Rule } from '../../../model/rule.js';
import { byKind, type PerKind } from '../../../model/subject.js';
import type { Predictor } from '../prediction/model.js';
import { isUnsupported, type Unsupported } from '../unsupported.js';
import type { HarnessFiles } from '../../config-file.js';
import type { Entry } from '../../entry.js';
import type { ServerTable } from '../../harness.js';
import type { NativeRule } from './reading.js';
import { unenforced } from './support.js';

/** How one harness reads, writes and applies permission rules. */
export interface RuleDialect {
  /** Every rule of its files, whoever wrote it. Callers go through `nativeRules`. */
  parse(files: HarnessFiles): NativeRule[];
  /** Prepares once, so that spelling a rule costs the same however many there are. */
  spell(context: CompileContext): Speller;
  /** Whether `spell` honours each field. It is never given a rule with one that it does not. */
  modifiers: Record<Modifier, 'spelt' | Unsupported>;
  predict: Predictor | Unsupported;
}

export type Speller = PerKind<CompiledRule | Unsupported, [rule: Rule]>;

export interface CompileContext {
  policy: Policy;
  files: HarnessFiles;
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** Every server that this harness has once synced, with the table that declares it. */
  servers: ReadonlyMap<string, ServerTable>;
  /** Whether the lock says that checkrein wrote this key, rather than a person. */
  wrote(file: string, path: KeyPath): boolean;
}

export interface CompiledRule {
  support: Support;
  entries: Entry[];
}

/** The one way from a rule of the policy to a harness's entries. */
export function ruleCompiler(
  dialect: RuleDialect,
  context: CompileContext,
): (rule: Rule) => CompiledRule {
  const declined = (rule: Rule): Unsupported | undefined =>
    modifierAnswers(dialect.modifiers, rule).find(isUnsupported);
  // A harness that spells one rule in the light of the others must not count on a declined one.
  const rules = context.policy.rules.filter((rule) => !declined(rule));
  const speller = dialect.spell({ ...context, policy: { ...context.policy, rules } });

  return (rule) => {
    const spelt = declined(rule) ?? byKind(speller, rule.subject, rule);
    return isUnsupported(spelt) ? { support: unenforced(spelt.unsupported), entries: [] } : spelt;
  };
}
