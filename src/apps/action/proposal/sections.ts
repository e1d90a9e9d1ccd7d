import { summarise } from '../../../checks/examination/report.js';
import { code } from '../../../lib/output/markdown-text.js';
import type { Finding } from '../../../model/report.js';
import { findingItem } from '../../../reports/summary/finding-items.js';
import type { Section } from '../../../reports/summary/section.js';
import { counted } from '../../../lib/text/plural.js';
import type { Planned } from './model.js';

/** What the pull request cannot repair. Its lines are those after the change, so none is a link. */
export function stillToDo(findings: Finding[]): Section {
  const open = findings.filter(({ severity }) => severity !== 'notice');
  return {
    title: 'Still to do',
    items: open.map((finding) => findingItem(finding)),
    noun: 'finding',
  };
}

export function changedFiles(parts: Planned[]): Section {
  const changes = summarise(
    parts.flatMap(({ changes }) => changes),
    '',
  );
  return {
    title: `${counted(changes.length, 'file')} changed`,
    folded: true,
    items: changes.map(({ file, action }) => `- ${code(file)} (${action}d)`),
    noun: 'file',
  };
}

export const HOW_IT_BEHAVES: Section = {
  title: 'How this pull request behaves',
  folded: true,
  items: [
    '- checkrein updates it when the changes differ, and closes it when they are no longer needed.',
    '- Push a commit to its branch, and checkrein leaves the branch alone.',
    '- Close it, and it stays closed until the changes differ.',
  ],
  noun: 'line',
};
