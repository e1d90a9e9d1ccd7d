import { isDeepStrictEqual } from 'node:util';
import type { Table } from '../../files/documents/value.js';
import { decodeText, encodeText } from '../../files/workspace/text.js';
import { hookSpecificOutput } from '../../guard/payload.js';
import { attempt } from '../../lib/attempt.js';
import {
  DID_NOT_RUN,
  FIRST_DID_NOT_RUN,
  powerShellCommand,
  shellCommand,
  type GuardLine,
} from './guard-lines.js';
import { HOOK_TIMEOUT, type Registration } from './guard.js';
import { GITHUB_GUARD_HOOKS } from './shared-files.js';
import type { FileEntry } from '../entry.js';

/** A handler of `.github/hooks`, which has a form for each shell. Its last word is an answer. */
export function githubHook(harness: string, mode: GuardLine['mode'], answer: object): Table {
  const line = { harness, root: '', mode, onFailure: { answer: JSON.stringify(answer) } };
  return {
    type: 'command',
    bash: shellCommand(line),
    powershell: powerShellCommand(line),
    timeoutSec: HOOK_TIMEOUT,
  };
}

/** Copilot CLI and VS Code load every file of that folder, so one registration serves both. */
export function githubGuard({ mode }: Registration): FileEntry[] {
  const flat = (reason: string): object => ({
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  });
  // Copilot CLI reads only the flat form of a refusal, and VS Code only the nested one.
  const hook = githubHook('copilot', mode, {
    ...flat(DID_NOT_RUN),
    ...hookSpecificOutput('deny', DID_NOT_RUN),
  });
  const first = githubHook('copilot', mode, flat(FIRST_DID_NOT_RUN));
  return [wholeHookFile(GITHUB_GUARD_HOOKS, 'preToolUse', hook, [first])];
}

/** A file of our own with one hook. Its layout does not count. */
export function wholeHookFile(
  file: string,
  event: string,
  hook: Table,
  earlier: Table[] = [],
): FileEntry {
  const holding = (handler: Table): Table => ({ version: 1, hooks: { [event]: [handler] } });
  const formerly = earlier.map(holding);
  return {
    shape: 'file',
    file,
    content: encodeText(`${JSON.stringify(holding(hook), null, 2)}\n`),
    formerly,
    judge(content) {
      // As Copilot CLI reads it: a byte order mark or a comment voids the file.
      const current = attempt((): unknown => JSON.parse(decodeText(content) ?? ''));
      if (isDeepStrictEqual(current, holding(hook))) return 'same';
      return formerly.some((form) => isDeepStrictEqual(current, form)) ? 'outdated' : 'edited';
    },
  };
}
