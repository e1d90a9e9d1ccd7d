import { POLICY_FILE, SHARED_FOLDER } from '../../model/policy.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { paint } from '../../lib/output/paint.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { renderTable, wrapped } from '../../lib/output/table.js';
import { evidenceNote, markedIds } from './evidence.js';
import type { Explanation, HarnessVerdict } from '../../checks/explain/explanation.js';

export function renderExplanation(explanation: Explanation): string {
  const { call, rule, observed, verdicts } = explanation;
  const heading = paint('bold', `${call.kind} ${oneLine(call.subject)}`);
  if (verdicts.length === 0) {
    return `${heading}\nThis project has no policy and no agent's files, so nothing in it stops the call.`;
  }

  const intent = rule && `Rule: ${rule.name} (${rule.file}:${rule.line}). ${rule.reason ?? ''}`;
  const trial = observed && `Only observed: ${observed.join(', ')}.`;
  const alike = groupBy(verdicts, (row) => `${row.verdict} ${why(row, rule)}`);
  const rows = [...alike.values()].map((group) => [
    markedIds(group),
    group[0].verdict,
    why(group[0], rule),
  ]);
  const repairs = new Set(verdicts.flatMap(({ repair }) => repair ?? []));
  return [
    [
      heading,
      ...[intent, trial].flatMap((line) => (line ? wrapped(oneLine(line).trim()) : [])),
    ].join('\n'),
    renderTable(['Agent', 'Verdict', 'Why'], rows),
    ...evidenceNote(verdicts),
    ...[...repairs].map((repair) => wrapped(repair).join('\n')),
    ...wayOut(explanation),
  ].join('\n\n');
}

function wayOut({ rule, exception }: Explanation): string[] {
  if (!rule || !exception) return [];
  const where =
    exception.key === 'skip'
      ? `To leave this rule of a preset out, put this at the top of ${POLICY_FILE}`
      : rule.file.startsWith(`${SHARED_FOLDER}/`)
        ? "To let this call through, ask the shared policy's owners to put this in the rule"
        : `To let this call through, put this in the rule at ${rule.file}:${rule.line}`;
  return [
    `${wrapped(oneLine(`${where}, then run \`checkrein sync\`:`)).join('\n')}\n  ${oneLine(exception.line)}`,
  ];
}

function why(row: HarnessVerdict, intended: Explanation['rule']): string {
  const sentences =
    row.by === 'guard' ? [byGuard(row, intended), withoutGuard(row)] : [byNative(row)];
  return [...sentences, row.caveat].filter(Boolean).join(' ') || 'No rule stops it.';
}

/** The guard's own words are worth their room only when they add to the rule named above. */
function byGuard({ verdict, rule, guard }: HarnessVerdict, intended: Explanation['rule']): string {
  const isAsIntended = rule === intended?.name && verdict === intended?.effect;
  if (!isAsIntended) return `The guard answers: ${guard?.message}`;
  return verdict === 'ask' ? 'The guard asks first.' : 'The guard stops it.';
}

function withoutGuard(row: HarnessVerdict): string | false {
  return row.withoutGuard !== row.verdict && `Without the guard it would ${row.withoutGuard}.`;
}

function byNative({ by, native, caveat }: HarnessVerdict): string | undefined {
  if (by === 'built-in') return native?.spelling;
  if (!native || (native.effect === 'allow' && caveat?.includes(native.spelling))) return undefined;
  return `\`${native.spelling}\` at ${native.file}:${native.line}.`;
}
