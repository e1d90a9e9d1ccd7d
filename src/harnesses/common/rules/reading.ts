import { rememberedFor, rememberedForPair } from '../../../lib/collections/remembered.js';
import { Failure } from '../../../lib/failure.js';
import type { Place } from '../../../files/documents/model.js';
import { itemsOf, valueAt, type KeyPath } from '../../../files/documents/value.js';
import type { Effect } from '../../../model/rule.js';
import type { Subject } from '../../../model/subject.js';
import type { RuleFault } from '../audit/model.js';
import type { HarnessFiles } from '../../config-file.js';
import type { Provision } from '../../entry.js';
import type { HarnessSetup } from '../../harness.js';
import type { RuleDialect } from './dialect.js';

// A harness's rules are parsed once. Drift, the audit, `explain` and `init` all read the result.

export type NativeEffect = Effect | 'allow';

/** A rule as it stands in a harness's own file. */
export interface WrittenRule {
  effect: NativeEffect;
  /** As the harness spells it. */
  spelling: string;
  reason?: string;
  at: Place;
  /** The server in whose entry it stands. */
  server?: string;
  /**
   * Why it is no plain rule for everybody: it is one developer's or one agent's, it takes calls
   * back from the rules above it, or it has options that change what it matches.
   */
  apart?: 'personal' | 'agent' | 'exception' | 'qualified';
}

/** Its two functions do their work when they are called, as most rules are asked for only one. */
export interface NativeRule extends WrittenRule {
  /** What it achieves, in the terms of an entry's `meanings`. None where another rule may beat it. */
  meanings: () => string[];
  sense: () => RuleSense;
}

/** What a native rule comes to in a policy's terms. */
export interface RuleSense {
  /** Why it can never match what it names. */
  fault?: RuleFault;
  /** The calls that it is about, when a policy can say exactly that. */
  subject?: Subject;
  /**
   * Otherwise the nearest that a policy can say, good enough to compare harnesses by. A command of
   * no words, or the path `**`, stands for a rule that may be about any.
   */
  near?: Subject;
  /**
   * What `init` takes over where there is no `subject`: a rule that needs a wildcard, a host, a
   * tool or an absolute path, or one from which later lines make exceptions.
   */
  adoptable?: Subject;
  /** It names an MCP tool, of none of the project's servers, in a way that cannot be taken apart. */
  serverless?: boolean;
}

export type Restriction = NativeRule & { effect: Effect };

export function nativeRule<Written extends WrittenRule>(
  rule: Written,
  senseOf: (rule: Written) => RuleSense,
  meaningsOf: (rule: Written) => string[] = () => [],
): NativeRule {
  const { effect, spelling, reason, at, server, apart } = rule;
  let known: RuleSense | undefined;
  const sense = (): RuleSense => (known ??= senseOf(rule));
  return { effect, spelling, reason, at, server, apart, sense, meanings: () => meaningsOf(rule) };
}

/** Each one is audited, and no release has held this many in a heap of 1 GB. */
const MAX_RESTRICTIONS = 1_250_000;

/** The rules in the list of strings at `path`. An item of another type is no rule. */
export function rulesInList(
  files: HarnessFiles,
  { file, path }: { file: string; path: KeyPath },
  effect: NativeEffect,
): WrittenRule[] {
  const items = itemsOf(valueAt(files.value(file), path));
  if (effect !== 'allow' && items.length > MAX_RESTRICTIONS) {
    throw new Failure(
      `${file} passes the limit of ${MAX_RESTRICTIONS} rules in \`${path.join('.')}\`. Remove some.`,
    );
  }

  const rules: WrittenRule[] = [];
  items.forEach((spelling, index) => {
    if (typeof spelling !== 'string') return;
    rules.push({ effect, spelling, at: { file, path: path.concat(index) } });
  });
  return rules;
}

export function nativeRules({ harness, files }: HarnessSetup): NativeRule[] {
  return parsed(harness.rules, files);
}

const parsed = rememberedForPair((dialect: RuleDialect, files: HarnessFiles) =>
  dialect.parse(files),
);

/** The deny and ask rules that everybody gets. */
export function restrictionsAmong(rules: NativeRule[]): Restriction[] {
  return rules.filter((rule): rule is Restriction => rule.effect !== 'allow' && !rule.apart);
}

/** What the rules achieve, for the plan to compare the compiled entries with. */
export const provisionsOf = rememberedFor((rules: NativeRule[]): Provision[] => {
  const provisions: Provision[] = [];
  for (const { meanings, at } of restrictionsAmong(rules)) {
    for (const meaning of meanings()) provisions.push({ meaning, at });
  }
  return provisions;
});
