import type { Redirection } from 'unbash';
import { resolvePath } from '../../lib/portable-path.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import { contentOf, recordAccess } from './scope.js';
import { expandParts, expandText, expandWord, type Expansion } from './words.js';

/** Runs something with its redirections in place, and records the files that they open. */
export function redirected(
  redirections: readonly Redirection[],
  expansion: Expansion,
  piped: string,
  run: (stdin: string) => string,
): string {
  const { scope } = expansion;
  let stdin = piped;
  const outputs: { file: string; before: string }[] = [];

  for (const redirection of redirections) {
    if (redirection.type !== 'Redirect') {
      stdin = hereText(redirection, expansion);
      continue;
    }
    const { operator, target, descriptor } = redirection;
    for (const path of target ? expandWord(target, expansion) : []) {
      if (operator.endsWith('&') && /^\d*-?$/.test(path)) continue;
      if (operator.includes('<')) recordAccess(scope, { kind: 'read', path, reach: 'itself' });
      if (operator.includes('>')) recordAccess(scope, { kind: 'edit', path, reach: 'itself' });

      if (descriptor) continue;
      if (operator === '<') stdin = contentOf(scope, path) ?? UNKNOWN;
      else if (operator === '>' || operator === '>>') {
        const before = operator === '>>' ? (contentOf(scope, path) ?? '') : '';
        outputs.push({ file: resolvePath(scope.cwd, path), before });
      }
    }
  }

  const output = run(stdin);
  for (const { file, before } of outputs) scope.trace.contents.set(file, before + output);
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
