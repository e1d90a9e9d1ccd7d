import { parseDocument } from '../../../files/documents/parse.js';
import { canonical, itemsOf, valueAt } from '../../../files/documents/value.js';
import { readDocument } from '../../../files/workspace/document.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import type { Rule } from '../../../model/rule.js';
import { wordSequences } from '../../../model/subject.js';
import type { EntryRecord } from '../../lock/model.js';
import type { Drift } from '../../model.js';
import { textAt, type Row } from './lock.js';

const CODEX_RULES = '.codex/rules/tuff.rules';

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

/** Of OpenCode only commands: the rest is recorded in spellings of Tuff's own. */
function recorded(file: string, list: string, rule: string): Recorded | undefined {
  if (file === '.claude/settings.json')
    return { shape: 'item', path: ['permissions', list], value: rule };

  const command = file === '.opencode/opencode.json' ? /^bash (.+)$/s.exec(rule)?.[1] : undefined;
  return command ? { shape: 'key', path: ['permission', 'bash', command], value: list } : undefined;
}

/** Lines of Tuff's own .rules file that no policy states any more. No plan reaches that file. */
export function staleCodexRules(workspace: Workspace, rows: Row[], stated: Rule[]): Drift[] {
  const read = readDocument(workspace, CODEX_RULES, 'starlark');
  if (read.status !== 'read') return [];

  const positions = new Map(itemsOf(read.content.value).map((call, at) => [canonical(call), at]));
  const wanted = new Set(
    stated.flatMap(({ effect, subject }) =>
      subject.kind === 'command'
        ? wordSequences(subject.words).map((words) => canonical([effect, words]))
        : [],
    ),
  );
  return rows.flatMap(({ name, harness, table }) =>
    itemsOf(table.managed_permissions).flatMap((managed): Drift[] => {
      if (textAt(managed, 'settingsPath') !== CODEX_RULES) return [];
      const spelling = textAt(managed, 'rule') ?? '';
      const [call = null] = itemsOf(parseDocument('starlark', spelling).document?.value);
      const meaning = [
        textAt(managed, 'list') ?? '',
        valueAt(call, ['arguments', 'pattern']) ?? [],
      ];
      const position = positions.get(canonical(call));
      if (position === undefined || wanted.has(canonical(meaning))) return [];
      const at = { file: CODEX_RULES, path: [position] };
      return [{ state: 'stale', kind: 'rule', name, harness, at, spelling }];
    }),
  );
}
