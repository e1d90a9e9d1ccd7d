import { expect, test } from '@jest/globals';
import { indexScopes } from '../../../src/model/meaning/covers.js';
import { scopesOf } from '../../../src/model/meaning/scopes.js';
import { parsePathPattern } from '../../../src/model/path-pattern.js';

/** Every run of one to `longest` of the names, joined by `/`. */
function runs(names, longest) {
  if (longest === 0) return [];
  const shorter = runs(names, longest - 1);
  return [...names, ...shorter.flatMap((start) => names.map((name) => `${start}/${name}`))];
}

const PATHS = runs(['a', 'ab', 'abb', 'b', 'c'], 5);
const PATTERNS = runs(['a', 'b', 'a*', 'a?', '*', '**'], 3).flatMap((text) => [text, `${text}/`]);

/** The meaning of a pattern, worked out with no help from the code under test. */
function matched(pattern) {
  const steps = parsePathPattern(pattern).segments.map((segment, at, all) => {
    if (segment === '**') return at === all.length - 1 ? '[^/]+/' : '(?:[^/]+/)*';
    return `${segment.replaceAll('*', '[^/]*').replaceAll('?', '[^/]')}/`;
  });
  const expression = new RegExp(`^${steps.join('')}`);
  return BigInt(`0b${PATHS.map((path) => Number(expression.test(`${path}/`))).join('')}`);
}

const scopeOf = (pattern) =>
  scopesOf({ effect: 'deny', subject: { kind: 'read', patterns: [pattern] } })[0];

test('a pattern covers itself, and never one that matches a path which it does not', () => {
  const all = PATTERNS.map((text) => ({ text, scope: scopeOf(text), paths: matched(text) }));

  const wrong = all.flatMap((wide) => {
    const covering = indexScopes([wide.scope]);
    return all
      .filter((narrow) => {
        const covers = covering(narrow.scope).length > 0;
        return narrow === wide ? !covers : covers && (narrow.paths & ~wide.paths) !== 0n;
      })
      .map((narrow) => `${wide.text} over ${narrow.text}`);
  });
  expect(wrong).toEqual([]);
});
