import { indexScopes } from '../../model/meaning/covers.js';
import { scopesOf } from '../../model/meaning/scopes.js';
import { SHARED_FOLDER, type Policy } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Draft } from '../check.js';

/** The rules that their own `except` or `harnesses` leaves with nothing to stop. */
export function voidRules({ rules, harnesses }: Policy): Draft[] {
  return rules.flatMap((rule): Draft[] => {
    if (rule.preset) return [];
    const about = { at: rule.origin, rule: rule.name, since: '1.1.0' } as const;
    if (isAllExcepted(rule)) {
      const message = `In the rule \`${rule.name}\`, \`except\` covers all that the rule names, so it stops nothing.`;
      return [{ ...about, message, repair: 'Narrow the exception, or remove the rule.' }];
    }
    // A shared policy cannot know which agents a project uses.
    const isOwn = !rule.origin.file.startsWith(`${SHARED_FOLDER}/`);
    if (!isOwn || (rule.harnesses?.some((id) => harnesses.includes(id)) ?? true)) return [];
    const message = `The rule \`${rule.name}\` is only for agents that the policy does not list.`;
    return [{ ...about, message, repair: 'Add one of them to `harnesses`, or remove the rule.' }];
  });
}

function isAllExcepted(rule: Rule): boolean {
  if (!('except' in rule.subject) || !rule.subject.except) return false;
  const scopes = scopesOf(rule);
  const exceptions = scopes[0]?.exceptions ?? [];
  if (rule.subject.kind === 'command') {
    return scopes.every(({ steps }) =>
      exceptions.some(({ provisos: words = [] }) => words.every((word) => steps.includes(word, 2))),
    );
  }
  const covering = indexScopes(
    exceptions.map((exception) => ({ ...exception, hasWildcards: true })),
  );
  return scopes.every(({ steps, further }) => covering({ steps, further }).length > 0);
}
