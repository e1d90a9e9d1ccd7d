import { valueAt, type Value } from '../../../files/documents/value.js';
import type { ListedHook } from '../hooks/reading.js';
import type { WrittenRule } from '../rules/reading.js';
import { below } from '../validation.js';
import type { Flaw, Override } from './model.js';

export interface ApprovingHook {
  matcher: string;
  flaw: Flaw;
}

/** What a script answers cannot be known, so only a hook that just prints `allow` is found. */
export function approvingHooks(hooks: ListedHook[]): ApprovingHook[] {
  return hooks
    .filter(({ event }) => event === 'PermissionRequest')
    .flatMap(({ matcher = '', handlers }) =>
      handlers.flatMap(({ fields, at }) => {
        if (!printsAllow(valueAt(fields, ['command'])) || valueAt(fields, ['if'])) return [];
        const flaw = {
          at: below(at, 'command'),
          message: 'This hook answers permission prompts with `allow`, in place of the user.',
          repair: 'Remove the hook, or narrow its `matcher`.',
        };
        return { matcher, flaw };
      }),
    );
}

function printsAllow(command: Value | undefined): boolean {
  if (typeof command !== 'string') return false;
  return /^(?:echo|printf) [^|;&]*$/.test(command) && /behavior\W+allow/.test(command);
}

/** `toolOf` gives the name under which a hook sees the tool of a rule. */
export function answeredAsks<Native extends WrittenRule>(
  hooks: ApprovingHook[],
  rules: Native[],
  toolOf: (rule: Native) => string,
): Override[] {
  const byTool = new Map(
    hooks.flatMap(({ matcher, flaw }) =>
      matcher.split('|').map((tool) => [/^(?:\.?\*)?$/.test(tool) ? '*' : tool, flaw] as const),
    ),
  );
  return rules.flatMap((defeated) => {
    const flaw = byTool.get('*') ?? byTool.get(toolOf(defeated));
    if (!flaw || defeated.effect !== 'ask') return [];
    return {
      at: flaw.at,
      cause: 'This `PermissionRequest` hook',
      reason: 'It answers the prompt with `allow`, so nobody is asked.',
      repair: flaw.repair,
      defeated,
    };
  });
}
