import type { Project } from '../plan/project/model.js';
import { ownFiles } from '../plan/project/setups.js';
import type { Check, Draft } from './check.js';

export const harnessUnlisted: Check = {
  severity: 'notice',
  summary: 'The repository has files of an agent that the policy does not cover.',
  help: `Somebody uses that agent here, and it gets none of the rules. Add it to \`harnesses\`, or remove its files. They are searched for secrets either way.`,
  run,
};

function run({ workspace, mode, policy, setups, plan }: Project): Draft[] {
  if (mode === 'audit') return [];

  // A file that a listed harness reads too, or that `sync` is about to delete, is no sign of use.
  const explained = new Set([
    ...setups.flatMap(({ active, files }) => (active ? files.all.map(({ path }) => path) : [])),
    ...plan.changes.filter(({ content }) => !content).map(({ file }) => file),
  ]);
  const isSign = (path: string): boolean =>
    !explained.has(path) && workspace.realPath(path) !== undefined;

  return setups.flatMap(({ harness, files, active }) => {
    const sign = active ? undefined : ownFiles(files).find(({ path }) => isSign(path));
    if (!sign) return [];
    return {
      harness: harness.id,
      at: { file: sign.path },
      message: `This is a file of ${harness.name}, which the policy does not cover.`,
      repair: `Add \`"${harness.id}"\` to \`harnesses\` in ${policy.file}, then run \`checkrein sync\`.`,
    };
  });
}
