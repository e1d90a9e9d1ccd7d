import { parseDocument } from '../documents/parse.js';
import { itemsOf } from '../documents/value.js';
import type { EntryRecord } from '../plan/lock.js';
import { tokenOf } from '../plan/slot.js';
import { textAt, type Row } from './tuff-lock.js';

type Recorded = Pick<EntryRecord, 'shape' | 'path' | 'value'>;

/** The rules that a row says Tuff wrote, by file, as our own lock would have them. */
export function writtenRules({ name, harness, table }: Row): [string, EntryRecord][] {
  return itemsOf(table.managed_permissions).flatMap((managed): [string, EntryRecord][] => {
    const [file, list, rule] = ['settingsPath', 'list', 'rule'].map((key) => textAt(managed, key));
    if (!file || !list || !rule) return [];
    const entry = recorded(file, list, rule);
    return entry ? [[file, { ...entry, owners: [{ kind: 'rule', name, harness }] }]] : [];
  });
}

/** Of Codex and OpenCode only commands: the rest is recorded in spellings of Tuff's own. */
function recorded(file: string, list: string, rule: string): Recorded | undefined {
  if (file === '.claude/settings.json')
    return { shape: 'item', path: ['permissions', list], value: rule };

  if (file === '.codex/rules/tuff.rules') {
    const [call] = itemsOf(parseDocument('starlark', rule).document?.value);
    return call === undefined ? undefined : { shape: 'item', path: [], value: tokenOf(call) };
  }

  const command = file === '.opencode/opencode.json' ? /^bash (.+)$/s.exec(rule)?.[1] : undefined;
  return command ? { shape: 'key', path: ['permission', 'bash', command], value: list } : undefined;
}
