import { effectiveFiles } from '../harnesses/config-file.js';
import type { Drift } from '../plan/model.js';
import { someOf } from '../policy/wording.js';
import type { Project } from '../project/model.js';
import type { Check, Draft } from './check.js';
import { byOwner, driftDraft, driftOf, harnessName } from './drift.js';

export const ruleMissing: Check = {
  severity: 'error',
  summary: "A rule of the policy is absent from a harness's files.",
  help: `The agent does not have the rule, whatever the policy says. A rule counts as present in any spelling and any loaded file that has the same effect. The lock is never taken as evidence.

Run \`checkrein sync\`. To drop the rule on purpose, take it out of \`checkrein.toml\` first.`,

  run(project) {
    const absent = driftOf(project, ['rule'], ['missing', 'edited']);
    const idle = driftOf(project, ['rule'], ['ineffective']).filter(
      (drift) => !hasUnreadFile(project, drift),
    );
    return byOwner([...absent, ...idle]).map(draftOf);
  },
};

/** Then `config-unreadable` names the cause. */
function hasUnreadFile({ setups }: Project, { harness, at }: Drift): boolean {
  const files = setups.find((setup) => setup.harness.id === harness)?.files;
  const loaded = files?.all.find(({ path }) => path === at.file);
  return files !== undefined && loaded !== undefined && !effectiveFiles(files).includes(loaded);
}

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
      : `holds ${entries} in a form that has lost its effect`;
  return driftDraft(
    first,
    `${harnessName(first)} lacks the rule \`${name}\`: ${at.file} ${detail}.`,
  );
}
