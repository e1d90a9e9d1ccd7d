import type { Drift } from '../plan/model.js';
import { driftedCopies } from '../shared/drift.js';
import type { Check, Draft } from './check.js';
import { driftDraft, driftOf, harnessName, staleDraft } from './drift.js';
import { groupBy } from '../group-by.js';

export const fileDrifted: Check = {
  severity: 'error',
  summary: 'A generated file or hook entry is missing, edited or left behind.',
  help: `This covers the guard and its registration, hooks, copies of skills, the contract server and copies of shared policies. Line ends do not count as an edit.

Make the change at its source and run \`checkrein sync\`. For a shared policy, run \`checkrein update\`.`,

  run(project) {
    const drift = driftOf(
      project,
      ['guard', 'hook', 'skill', 'contract'],
      ['missing', 'edited', 'repeated', 'ineffective', 'stale'],
    );
    const perFile = groupBy(
      drift,
      ({ kind, name, harness, at }) => `${harness} ${kind} ${at.file} ${name}`,
    );
    return [
      ...[...perFile.values()].map(([first]) => draftOf(first)),
      ...driftedCopies(project.workspace, project.policy),
    ];
  },
};

export function generatedSubject({ kind, name }: Drift): string {
  return kind === 'guard' ? 'the guard' : `the ${kind} \`${name}\``;
}

function draftOf(drift: Drift): Draft {
  const { state, at, needsForce } = drift;
  const subject = generatedSubject(drift);
  if (state === 'stale') return staleDraft(drift, at.path ? subject : `this file of ${subject}`);
  if (state === 'repeated') {
    return driftDraft(drift, `${at.file} holds a second copy of ${subject}.`);
  }

  if (!at.path) {
    const fault = state === 'missing' ? 'is missing' : 'is not as checkrein writes it';
    const draft = driftDraft(drift, `${at.file}, a file of ${subject}, ${fault}.`);
    if (!needsForce) return draft;
    return {
      ...draft,
      repair:
        'checkrein did not write this file. Move it away, or run `checkrein sync --force` to replace it.',
    };
  }
  const fault =
    state === 'missing' ? 'does not hold its entry' : 'holds its entry in a changed form';
  return driftDraft(drift, `${harnessName(drift)} lacks ${subject}: ${at.file} ${fault}.`);
}
