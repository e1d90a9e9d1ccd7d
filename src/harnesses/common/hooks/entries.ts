import { tableOf, type Value } from '../../../files/documents/value.js';
import type { PortableHook } from '../../../model/policy.js';
import { forDoubleQuotes, singleQuoted } from '../../../lib/text/shell-quote.js';
import type { Entry } from '../../entry.js';
import type { HookRegistration, HookTable } from './dialect.js';

/** The program that runs a hook's command, with the arguments that come before it. */
export function shellOf({ strict }: PortableHook): [string, ...string[]] {
  return strict ? ['bash', '-euo', 'pipefail', '-c'] : ['sh', '-c'];
}

/**
 * What a harness's shell runs. The command is one quoted word, so no text in it can reach the rest
 * of the line, and `exec` hands it the input, the output, the exit code and the signals.
 * `root` leads to the project's root and ends in `/`. It goes inside double quotes.
 */
export function hookCommand(
  { hook, mark, standsDownFor }: HookRegistration,
  root: string,
  quote = singleQuoted,
): string {
  const exits = standsDownFor.map((test) => `${test} && exit 0; `).join('');
  const inside = hook.directory === undefined ? '' : quote(hook.directory);
  return `${exits}cd "${root}"${inside} && exec ${shellOf(hook).join(' ')} ${quote(hook.command)} ${mark}`;
}

/** For a harness that starts hooks in the session's folder, and names the project in no variable. */
export function rootByGit(prefix: string): string {
  return `$(git rev-parse --show-toplevel 2>/dev/null || pwd)/${forDoubleQuotes(prefix)}`;
}

export function wholeSeconds({ timeout }: PortableHook): number | undefined {
  return timeout && Math.ceil(timeout);
}

type Fields = Record<string, Value | undefined>;

/** A hook as an item of its event's list. */
export function flatEntry({ file, path }: HookTable, event: string, fields: Fields): Entry {
  const value = tableOf(Object.entries(fields));
  return { shape: 'item', file, path: [...path, event], value, signed: true };
}

/** The same where the list holds groups of handlers. A group with no matcher gets every call. */
export function groupedEntry(table: HookTable, event: string, fields: Fields): Entry {
  const handler = tableOf(Object.entries({ type: 'command', ...fields }));
  return flatEntry(table, event, { hooks: [handler] });
}
