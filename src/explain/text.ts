import { HARNESS } from '../harnesses/registry.js';
import { paint } from '../reports/paint.js';
import { oneLine } from '../reports/safe-text.js';
import { renderTable, wrapped } from '../reports/table.js';
import type { Explanation, HarnessVerdict } from './explanation.js';
import type { Outcome } from './model.js';

const WITHOUT_GUARD: Record<Outcome, string> = {
  pass: 'Without the guard it would pass.',
  ask: 'Without the guard it would ask.',
  deny: '',
};

export function renderExplanation({ call, rule, verdicts }: Explanation): string {
  const heading = paint('bold', `${call.kind} ${oneLine(call.subject)}`);
  if (verdicts.length === 0) {
    return `${heading}\nThis project has no policy and no agent's files, so nothing in it stops the call.`;
  }

  const intent = rule && `Rule: ${rule.name} (${rule.file}:${rule.line}). ${rule.reason ?? ''}`;
  const rows = verdicts.map((row) => [HARNESS[row.harness].name, row.verdict, why(row)]);
  const repairs = new Set(verdicts.flatMap(({ repair }) => repair ?? []));
  return [
    [heading, ...(intent ? wrapped(oneLine(intent).trim()) : [])].join('\n'),
    renderTable(['Harness', 'Verdict', 'Why'], rows),
    ...[...repairs].map((repair) => wrapped(repair).join('\n')),
  ].join('\n\n');
}

function why(row: HarnessVerdict): string {
  const sentences = [
    cause(row),
    row.caveat,
    row.by === 'guard' && row.withoutGuard !== row.verdict && WITHOUT_GUARD[row.withoutGuard],
  ].filter(Boolean);
  const untested = row.evidence === 'documented' ? ' (From documentation.)' : '';
  return (sentences.join(' ') || 'No rule stops it.') + untested;
}

function cause({ verdict, by, rule, native, guard, caveat }: HarnessVerdict): string | undefined {
  if (by === 'guard')
    return guard?.message ? `The guard: ${guard.message}` : `The guard, by \`${rule}\`.`;
  if (!native || (verdict === 'pass' && caveat)) return undefined;
  if (by === 'built-in') return native.spelling;
  return `\`${native.spelling}\` at ${native.file}:${native.line}.`;
}
