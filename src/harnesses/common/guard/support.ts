import type { Rule, Subject } from '../../../model/policy.js';
import type { Support } from '../../../model/level.js';
import { full, partial } from '../rules/support.js';
import type { GuardWiring, Registration } from './wiring.js';

const LIMITS: Record<Subject['kind'], string> = {
  command: 'A script or a program that runs the command gets past it.',
  read: `A program that opens the file itself, or a search from a folder above it, gets past it.`,
  edit: `A program that writes the file itself gets past it.`,
  mcp: 'The guard holds only while hooks run.',
};

/** What a rule's support becomes in a harness that also runs the guard. */
export function guardedSupport(
  { rule, support: native }: { rule: Pick<Rule, 'effect' | 'subject'>; support: Support },
  wiring: GuardWiring,
  mode: Registration['mode'],
): Support {
  const hasNative = native.level !== 'unsupported';
  const mechanism = `the guard, through ${wiring.file}${hasNative ? `, and ${native.mechanism}` : ''}`;
  if (native.level === 'full') return full(mechanism);

  const askInstead = hasNative
    ? 'refuses what the native rule would not prompt for'
    : 'refuses instead';
  const withoutNode = hasNative ? 'only the native rule holds' : 'nothing enforces it';
  return partial(
    mechanism,
    LIMITS[rule.subject.kind],
    rule.effect === 'ask' && !wiring.asks && `The hook cannot ask, so it ${askInstead}.`,
    ...wiring.caveats(rule, hasNative),
    mode === 'if-available' && !wiring.embeds && `On a machine with no Node, ${withoutNode}.`,
  );
}
