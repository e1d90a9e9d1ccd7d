import type { Redirection } from 'unbash';
import { resolvePath } from '../../lib/portable-path.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import { contentOf, recordAccess } from './scope.js';
import { originsOf, watchSources } from './sources.js';
import { expandParts, expandText, expandWord, type Expansion } from './words.js';

const TERMINAL = /^\/dev\/(?:stdout|stderr|tty)$/;

/** Runs something with its redirections in place, and records the files that they open. */
export function redirected(
  redirections: readonly Redirection[],
  expansion: Expansion,
  piped: string,
  run: (stdin: string) => string,
): string {
  const { scope } = expansion;
  const { piped: outerSources, isShown } = scope;
  let stdin = piped;
  const outputs: { file: string; before: string }[] = [];

  for (const redirection of redirections) {
    if (redirection.type !== 'Redirect') {
      const sources = watchSources(scope);
      stdin = hereText(redirection, expansion);
      scope.piped = sources();
      continue;
    }
    const { operator, target, descriptor } = redirection;
    for (const path of target ? expandWord(target, expansion) : []) {
      if (operator.endsWith('&') && /^\d*-?$/.test(path)) continue;
      if (operator.includes('<')) recordAccess(scope, { kind: 'read', path, reach: 'itself' });
      if (operator.includes('>')) recordAccess(scope, { kind: 'edit', path, reach: 'itself' });

      const isOutput = !descriptor || ('value' in descriptor && descriptor.value === 1);
      if (isOutput && operator.includes('>') && !TERMINAL.test(path)) scope.isShown = false;
      if (descriptor) continue;
      if (operator === '<') {
        stdin = contentOf(scope, path) ?? UNKNOWN;
        scope.piped = originsOf(scope, path);
      } else if (operator === '>' || operator === '>>') {
        const before = operator === '>>' ? (contentOf(scope, path) ?? '') : '';
        outputs.push({ file: resolvePath(scope.cwd, path), before });
      }
    }
  }

  const writers = watchSources(scope);
  const output = run(stdin);
  scope.piped = outerSources;
  scope.isShown = isShown;
  for (const { file, before } of outputs) {
    scope.trace.contents.set(file, before + output);
    scope.trace.origins.set(file, writers());
  }
  return outputs.length > 0 ? '' : output;
}

function hereText(
  redirection: Exclude<Redirection, { type: 'Redirect' }>,
  expansion: Expansion,
): string {
  if (redirection.type === 'HereString') {
    return redirection.target ? expandText(redirection.target, expansion) : '';
  }
  const { parts, text } = redirection.body;
  return parts ? expandParts(parts, expansion) : text;
}
