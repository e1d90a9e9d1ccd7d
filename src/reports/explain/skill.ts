import { groupBy } from '../../lib/collections/group-by.js';
import { paint } from '../../lib/output/paint.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { renderTable } from '../../lib/output/table.js';
import { evidenceNote, markedIds } from './evidence.js';
import type { SkillExplanation, SkillInHarness } from '../../checks/explain/skill.js';

export function renderSkillExplanation({ skill, harnesses }: SkillExplanation): string {
  const alike = groupBy(harnesses, (row) => cellsOf(row).join('\n'));
  const rows = [...alike.values()].map((group) => [markedIds(group), ...cellsOf(group[0])]);
  return [
    paint('bold', oneLine(`skill ${skill.name} (${skill.file})`)),
    renderTable(['Agent', 'Found in', 'Tools'], rows),
    ...evidenceNote(harnesses),
  ].join('\n\n');
}

function cellsOf(row: SkillInHarness): string[] {
  const { folder, status, tools, mechanism, allowed, disallowed, caveat } = row;
  const standing = {
    enforced: `Enforced by ${mechanism}.`,
    'metadata-only': 'Not enforced.',
    none: 'The skill sets no `tools:`.',
  };
  const list = (label: string, rules: string[]): string | false =>
    rules.length > 0 && `${label}: ${rules.join(', ')}.`;

  const sentences = [
    standing[tools],
    list('Allowed', allowed),
    list('Disallowed', disallowed),
    caveat,
  ];
  return [
    status === 'in place' ? folder : `${folder} (${status})`,
    sentences.filter(Boolean).join(' '),
  ];
}
