import { exampleFailures } from './explain/examples.js';
import type { Check } from './check.js';

export const ruleExampleFailed: Check = {
  severity: 'error',
  summary: 'A `blocks` or `passes` example is wrong in a listed harness.',
  help: `Examples are a rule's tests: commands, paths or \`server:tool\` names, as its subject is. Each is judged as \`checkrein explain\` would, by the native rules and the guard that are really in the files.

A \`blocks\` example must be denied or, for an ask rule, at least prompt. A \`passes\` example must not be stopped as its rule would stop it, so that of a deny rule may still prompt under another rule. A harness in which the rule is an accepted gap is not held to its \`blocks\`.

Native rules match a command as typed, so most failures are mended by \`guard = true\` or by a rule for the other spelling.`,
  run: exampleFailures,
};
