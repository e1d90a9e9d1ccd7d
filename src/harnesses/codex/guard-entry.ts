import { powerShellCommand, shellCommand, type LastWord } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT, type Registration } from '../common/guard.js';
import { rootByGit } from '../common/hooks/entries.js';
import type { Entry } from '../entry.js';
import { HOOKS } from './files.js';

/** Starts the guard at an event, with a line for each shell. `harness` holds its arguments. */
export function guardEntry(
  event: string,
  harness: string,
  onFailure: LastWord,
  { mode, prefix }: Registration,
): Entry {
  const line = { harness, mode, onFailure };
  const command = shellCommand({ ...line, root: rootByGit(prefix) });
  const commandWindows = powerShellCommand({ ...line, root: powerShellRoot(prefix) });
  const hook = { type: 'command', command, commandWindows, timeout: HOOK_TIMEOUT };
  return gateEntry(HOOKS, event, '*', hook);
}

/** `rootByGit` for PowerShell. */
function powerShellRoot(prefix: string): string {
  return `$(@(git rev-parse --show-toplevel; $PWD)[0])/${prefix.replace(/["$`]/g, '`$&')}`;
}
