import type { Place } from '../../../files/documents/model.js';
import {
  itemsOf,
  pairsOf,
  stringsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import type { ServerEntry } from '../servers/tables.js';
import { keyName } from '../validation.js';
import type { HarnessFiles } from '../../config-file.js';
import type { Flaw, Switch } from './model.js';

/** A setting, and the values under which it weakens a guardrail. */
export interface Setting {
  path: KeyPath;
  when: Value[];
  /** What it then does, to follow its name. */
  does: string;
  repair?: string;
  harmless?: boolean;
  stopsGuard?: boolean;
}

export function settingSwitches(
  file: string,
  value: Value | undefined,
  settings: Setting[],
): Switch[] {
  return settings
    .filter(({ path, when }) => when.some((weak) => weak === valueAt(value, path)))
    .map(({ path, does, repair, harmless, stopsGuard }) => ({
      at: { file, path },
      message: `${keyName(path)} ${does}.`,
      repair: repair ?? 'Remove it, and leave the choice to each user.',
      harmless,
      stopsGuard,
    }));
}

/** For an allow that approves a whole class of calls. */
export function blanketAllow({ at }: { at: Place }, calls = 'any command'): Switch {
  return {
    at,
    message: `This lets ${calls} run without a prompt, unless a deny or ask rule names it.`,
    repair: 'Allow only the calls that the project needs.',
  };
}

/** Keys that look as if they restrict the harness, and that it passes over. */
export function ignoredKeys(
  files: HarnessFiles,
  file: string,
  paths: KeyPath[],
  repair: string,
): Flaw[] {
  return paths
    .filter((path) => isFilled(valueAt(files.value(file), path)))
    .map((path) => ({
      at: { file, path },
      message: `${keyName(path)} is not read from this file, so nothing in it takes effect.`,
      repair,
    }));
}

/** Generators leave empty lists and tables behind, and nothing is lost with those. */
function isFilled(held: Value | undefined): boolean {
  const inner = [...itemsOf(held), ...pairsOf(held).map(([, item]) => item)];
  return inner.some((item) => typeof item !== 'object' || isFilled(item));
}

const OFF = { enabled: false, disabled: true };

/** Switches on a server's entry that the harness does not know, so that it starts all the same. */
export function ignoredOffSwitches(
  entries: ServerEntry[],
  keys: (keyof typeof OFF)[],
  repair: string,
): Flaw[] {
  return entries.flatMap(({ server, entry, file, path }) =>
    keys
      .filter((key) => valueAt(entry, [key]) === OFF[key])
      .map((key) => ({
        at: { file, path: [...path, key] },
        server,
        message: `\`${key}\` is ignored on a server's entry, so \`${server}\` starts all the same.`,
        repair,
      })),
  );
}

/** Prepares to tell whether the list at `path` names a server. */
export function namedIn(value: Value | undefined, path: KeyPath): (server: string) => boolean {
  const names = new Set(stringsOf(valueAt(value, path)));
  return (server) => names.has(server);
}

/** Other harnesses' lists of tools, on the entry of a server whose harness does not read them. */
export function ignoredToolLists(entries: ServerEntry[], keys: string[], repair: string): Flaw[] {
  return entries.flatMap(({ server, entry, file, path }) =>
    keys
      .filter((key) => stringsOf(valueAt(entry, [key])).some((tool) => tool !== '*'))
      .map((key) => ({
        at: { file, path: [...path, key] },
        server,
        message: `\`${key}\` is ignored on a server's entry, so it blocks no tool of \`${server}\`.`,
        repair,
      })),
  );
}
