import { sharedName } from '../../policy/includes/shared-source.js';
import { shortHash } from '../../checks/shared-policies/latest.js';
import type { Move } from './update.js';
import type { UpdateResult } from './result.js';
import { counted } from '../../lib/text/plural.js';
import { renderFindings } from '../../reports/findings-text.js';
import { paint } from '../../lib/output/paint.js';
import { changedFilesText, dryRunOutcome, section } from '../../reports/changes-text.js';

/** What `update` tells a person. `diff` takes the place of the list of files in a dry run. */
export function updateText(result: UpdateResult, diff: string | undefined): string {
  const { status, shared, added, dropped, edited, weakened, findings, changes } = result;
  return [
    diff ?? changedFilesText(changes),
    status !== 'failed' && section('Shared policies:', shared.map(moveText)),
    section(
      'Rules added:',
      added.filter((name) => !edited.some(({ rule }) => rule === name)),
    ),
    section(
      'Rules changed:',
      edited.map(({ before, after }) => `\`${before}\` is now \`${after}\``),
    ),
    section(
      'Rules dropped:',
      dropped.filter((name) => !edited.some(({ was }) => was === name)),
    ),
    section('Take note:', weakened),
    findings.length > 0 && renderFindings(findings, { colour: true }),
    paint('bold', outcome(result)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function moveText(move: Move): string {
  const { ref, from, to, changed } = move;
  const name = `${sharedName(move)} at \`${ref}\``;
  if (from === undefined || from === to) return `${name} is ${shortHash(to)}.`;
  return `${name} moved from ${shortHash(from)} to ${shortHash(to)}${changed ? '' : ', with the same files'}.`;
}

function outcome({ status, dryRun, shared, changes }: UpdateResult): string {
  const files = counted(changes.length, 'file');
  if (status === 'failed') return 'Nothing was written.';
  if (changes.length > 0) {
    return dryRun
      ? dryRunOutcome(changes)
      : `Changed ${files}. Now run \`checkrein sync\`, and commit the result.`;
  }
  if (status === 'findings') return 'Nothing was written.';
  return shared.length > 0 ? 'Already up to date.' : 'The policy includes no shared policy.';
}
