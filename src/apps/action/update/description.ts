import type { Rule } from '../../../model/rule.js';
import { defaultRuleName } from '../../../model/subject.js';
import { code } from '../../../lib/output/markdown-text.js';
import type { Finding } from '../../../model/report.js';
import { sentence } from '../../../reports/summary/finding-items.js';
import { fitted, type Section } from '../../../reports/summary/section.js';
import { ruleText, type RuleEdit } from '../../update/rule-changes.js';
import type { Move, Update } from '../../update/update.js';
import type { Context } from '../event.js';
import { MAX_BODY_BYTES } from '../limits.js';
import { originComparisonUrl } from '../links.js';
import type { Planned } from '../proposal/model.js';
import { changedFiles, HOW_IT_BEHAVES, stillToDo } from '../proposal/sections.js';

/** An update of the shared policies, with the harnesses' files that follow from it. */
export interface SyncedUpdate extends Planned {
  update: Update;
  /** Hand edits to the harnesses' files, which the sync undoes. */
  discarded: Finding[];
  prefix: string;
}

const LEAD =
  "A shared policy has changed. This brings in the new copy, and the coding agents' files that follow from it.";

export function describeUpdate(parts: SyncedUpdate[], context: Context): string {
  const list = (
    title: string,
    noun: string,
    itemsOf: (part: SyncedUpdate) => string[],
  ): Section => ({
    title,
    noun,
    items: parts.flatMap((part) => {
      const project = part.prefix && `${code(part.prefix.slice(0, -1))}: `;
      return itemsOf(part).map((item) => `- ${project}${item}`);
    }),
  });

  const remaining = parts.flatMap((part) => part.remaining);
  const unenforced = remaining.filter(({ check }) => check === 'rule-unenforced');
  return fitted(
    LEAD,
    [
      list('Shared policies', 'policy', ({ update }) =>
        update.moves.filter(({ changed }) => changed).map((move) => moveItem(move, context)),
      ),
      list('Rules added', 'rule', ({ update }) => update.added.map(ruleItem)),
      list('Rules changed', 'rule', ({ update }) => update.edited.map(editItem)),
      list('Rules dropped', 'rule', ({ update }) => update.dropped.map(ruleItem)),
      list('What agents may now do', 'change', ({ update }) => update.weakenings.map(sentence)),
      list('Hand edits that this discards', 'edit', ({ discarded }) =>
        discarded.map(({ file, message }) => `${code(file)}: ${sentence(message)}`),
      ),
      { ...stillToDo(unenforced), title: 'Rules that an agent cannot enforce' },
      stillToDo(remaining.filter(({ check }) => check !== 'rule-unenforced')),
      changedFiles(parts),
      HOW_IT_BEHAVES,
    ],
    MAX_BODY_BYTES,
  );
}

function moveItem({ git, path, ref, from, to }: Move, context: Context): string {
  const commits = [from, to].flatMap((commit) => (commit ? code(commit.slice(0, 12)) : []));
  const url = from && originComparisonUrl(context, git, from, to);
  const link = url ? ` ([compare](${url}))` : '';
  return `${code(path)} of ${code(git)} at ${code(ref)}: ${commits.join(' → ')}${link}`;
}

function editItem({ before, after }: RuleEdit): string {
  const id =
    after.name === defaultRuleName(after.effect, after.subject) ? '' : `${code(after.name)}: `;
  return `${id}before ${code(ruleText(before))}, after ${code(ruleText(after))}`;
}

export function ruleItem({ name, effect, subject, reason }: Rule): string {
  const meaning = defaultRuleName(effect, subject);
  const id = name === meaning ? '' : ` (${code(name)})`;
  return `${code(meaning)}${id}${reason ? `: ${sentence(reason)}` : ''}`;
}
