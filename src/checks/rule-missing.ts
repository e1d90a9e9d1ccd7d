import type { Drift } from '../plan/model.js';
import { faultyFiles } from './examination/faulty-files.js';
import { someOf } from '../lib/text/wording.js';
import type { Check, Draft } from './check.js';
import { byOwner, driftDraft, driftOf, harnessName } from './drafts/drift.js';

export const ruleMissing: Check = {
  severity: 'error',
  summary: "A rule of the policy is absent from an agent's files.",
  help: `The agent does not have the rule, whatever the policy says. A rule counts as present in any spelling and any loaded file that has the same effect. The lock is never taken as evidence.

Run \`checkrein sync\`. To drop the rule on purpose, take it out of \`checkrein.toml\` first.`,

  run(project) {
    const absent = driftOf(project, ['rule'], ['missing', 'edited']);
    // In a file that the harness drops, `config-unreadable` names the cause.
    const dropped = new Set(faultyFiles(project).map(({ harness, path }) => `${harness} ${path}`));
    const idle = driftOf(project, ['rule'], ['ineffective']).filter(
      ({ harness, at }) => !dropped.has(`${harness} ${at.file}`),
    );
    return byOwner([...absent, ...idle]).map(draftOf);
  },
};

function draftOf(group: [Drift, ...Drift[]]): Draft {
  const [first] = group;
  const { state, name, at } = first;
  if (state === 'ineffective') {
    const message = `${harnessName(first)} does not apply the rule \`${name}\`, although it is in ${at.file}.`;
    const repair =
      'Remove the line or setting that outranks it. `checkrein explain` shows which one decides.';
    return { ...driftDraft(first, message), repair, repairCommand: undefined };
  }

  const spellings = group
    .filter((drift) => drift.at.file === at.file)
    .flatMap(({ spelling }) => spelling ?? []);
  const entries = spellings.length > 0 ? someOf(spellings) : 'it';
  const detail =
    state === 'missing'
      ? `does not hold ${entries}`
      : `holds ${entries} in a form that no longer works`;
  return driftDraft(
    first,
    `${harnessName(first)} lacks the rule \`${name}\`: ${at.file} ${detail}.`,
  );
}
