import type { Unsupported } from '../unsupported.js';
import type { RuleDialect, Speller } from './dialect.js';
import { NO_MODIFIERS } from './modifiers.js';

/** Declines every kind of rule for one reason. */
export function declining(reason: Unsupported): Speller {
  const decline = (): Unsupported => reason;
  return {
    command: decline,
    read: decline,
    edit: decline,
    mcp: decline,
    fetch: decline,
    tool: decline,
  };
}

/** For a harness whose project files hold no rules. */
export function withoutRules(reason: Unsupported): RuleDialect {
  return {
    parse: () => [],
    spell: () => declining(reason),
    modifiers: NO_MODIFIERS,
    predict: reason,
  };
}
