import { itemsOf, valueAt } from '../../files/documents/value.js';
import type { HarnessFiles } from '../config-file.js';
import type { ItemEntry } from '../entry.js';
import { OUR_POLICY, SETTINGS } from './files.js';
import { tierOf } from './ruleset.js';

export const USER_POLICIES = '~/.gemini/policies';

/**
 * What makes Gemini CLI load our policy file. The file is named rather than its folder, which
 * would wake every dormant rule beside it. Setting `policyPaths` stops the user's own folder from
 * loading, so that is named too, unless the team already has a list that leaves it out.
 */
export function loadingEntries(files: HarnessFiles): ItemEntry[] {
  const settings = files.value(SETTINGS);
  const listed = itemsOf(valueAt(settings, ['policyPaths']));
  if (!listed.includes(OUR_POLICY) && tierOf(OUR_POLICY, settings) !== undefined) {
    return userFolderEntries(files);
  }

  const keepsUserFolder =
    listed.includes(USER_POLICIES) || listed.every((path) => path === OUR_POLICY);
  return (keepsUserFolder ? [USER_POLICIES, OUR_POLICY] : [OUR_POLICY]).map(pathEntry);
}

/** Once the team's own paths load the rules, taking the user's folder out would switch it off. */
export function userFolderEntries(files: HarnessFiles): ItemEntry[] {
  const listed = itemsOf(valueAt(files.value(SETTINGS), ['policyPaths']));
  return listed.includes(USER_POLICIES) ? [pathEntry(USER_POLICIES)] : [];
}

function pathEntry(path: string): ItemEntry {
  return { shape: 'item', file: SETTINGS, path: ['policyPaths'], value: path, auxiliary: true };
}
