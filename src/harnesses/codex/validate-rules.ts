import type { Place, Problem } from '../../files/documents/model.js';
import { isPredeclared, RULE_FUNCTIONS } from '../../files/documents/starlark/names.js';
import { itemsOf, oneOrMore, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import { below } from '../common/validation.js';
import { fitsPattern } from './patterns.js';

const PARAMETERS = RULE_FUNCTIONS.get('prefix_rule') ?? [];
const DECISIONS: Value[] = ['allow', 'prompt', 'forbidden'];

type CallMistake = [message: string, repair: string];

/** The calls that make a .rules file fail to load. */
export function validateRules(calls: Value, at: Place): Problem[] {
  return itemsOf(calls).flatMap((call, index) => {
    const [message, repair] = callMistake(call) ?? [];
    return message && repair ? { at: below(at, index), message, repair } : [];
  });
}

function callMistake(call: Value): CallMistake | undefined {
  const name = valueAt(call, ['call']) ?? '';
  if (typeof name === 'string' && !isPredeclared(name)) {
    return [`There is no function \`${name}\`.`, 'Write `prefix_rule`.'];
  }
  if (name !== 'prefix_rule') return undefined;

  const named = Object.keys(valueAt(call, ['arguments']) ?? {});
  const unknown = named.find((key) => !PARAMETERS.includes(key));
  if (unknown) {
    const known = PARAMETERS.map((key) => `\`${key}\``).join(', ');
    return [`\`prefix_rule\` has no argument \`${unknown}\`.`, `Use only ${known}.`];
  }

  const [pattern, decision, match, notMatch, justification] = PARAMETERS.map((key) =>
    valueAt(call, ['arguments', key]),
  );
  const words = itemsOf(pattern).map(oneOrMore);
  if (words.length === 0 || words.some((choices) => choices.length === 0)) {
    return ['`pattern` is not a list of words.', 'Write it as in `["git", "push"]`.'];
  }
  if (decision !== undefined && !DECISIONS.includes(decision)) {
    return [
      '`decision` is not `allow`, `prompt` or `forbidden`.',
      'Write `"forbidden"` to deny, or `"prompt"` to ask.',
    ];
  }
  if (justification !== undefined && (typeof justification !== 'string' || !justification.trim())) {
    return ['`justification` holds no text.', 'Give a reason, or leave the argument out.'];
  }
  if ([match, notMatch].some((examples) => examples !== undefined && !Array.isArray(examples))) {
    return ['The examples are not a list.', 'Write them as in `["git push"]`.'];
  }
  return exampleMistake(words, match, true) ?? exampleMistake(words, notMatch, false);
}

function exampleMistake(
  words: string[][],
  examples: Value | undefined,
  wanted: boolean,
): CallMistake | undefined {
  const wrong = itemsOf(examples).findIndex((example) => fits(words, example) === !wanted);
  if (wrong < 0) return undefined;
  return [
    `Example ${wrong + 1} of \`${wanted ? 'match' : 'not_match'}\` ${wanted ? 'does not fit' : 'fits'} the pattern.`,
    'Correct the example or the pattern.',
  ];
}

/** Undefined where that depends on shell quoting, or on how a program's path is resolved. */
function fits(words: string[][], example: Value): boolean | undefined {
  const isText = typeof example === 'string';
  const given = isText ? example.trim().split(/\s+/) : stringsOf(example);
  const compared = given.slice(0, words.length);
  if (given[0]?.includes('/') || (isText && /["'\\#]/.test(compared.join('')))) return undefined;
  return fitsPattern(words, given);
}
