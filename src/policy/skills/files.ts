import { posix } from 'node:path';
import type { Problem } from '../../files/documents/model.js';
import { LIMITS } from '../limits.js';
import { isInside } from '../paths.js';
import type { Objection } from '../forms/spot.js';
import { isLitter, localTest } from '../../files/workspace/ignored.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { CarriedFile, SkillSource } from '../../model/skill.js';

const REPLACE_LINK = 'Replace the link with what it stands for, or remove it.';

/** Lists the files of one skill after another, and stops for good at the policy's limits. */
export function skillFileLister(
  workspace: Workspace,
  problems: Problem[],
): (skill: SkillSource) => CarriedFile[] {
  const isLocal = localTest(workspace);
  const total = { entries: 0, bytes: 0 };
  let isExhausted = false;

  return (skill) => {
    const files: CarriedFile[] = [];
    const root = workspace.realPath(skill.folder) ?? skill.folder;
    const before = total.entries;

    /** `parents` are the real paths of the folders that led here. */
    const visit = ({ path, source }: CarriedFile, parents: string[]): void => {
      const own = posix.join(parents.at(-1) ?? root, posix.basename(source));
      if (isExhausted || (!skill.files && isLocal(own, root))) return;

      const real = workspace.realPath(source);
      const node = real === undefined ? undefined : workspace.tree.node(real);
      total.entries += 1;
      total.bytes += node?.kind === 'file' ? node.size : 0;
      const excess = limitPassed(total, total.entries - before);
      if (excess) {
        isExhausted = true;
        const message = `The skill \`${skill.name}\` passes the limit of ${excess}.`;
        problems.push({ at: skill.origin, message, repair: 'Move large data out of skills.' });
        return;
      }

      const refuse = (refusal: Objection): void =>
        void problems.push(atLink(skill, source, refusal));
      if (real === undefined || !node) return refuse(LEADS_NOWHERE);
      if (!skill.files && real !== own && isLocal(real, root)) return refuse(LEADS_TO_IGNORED);
      if (node.kind === 'folder') {
        const isLoop = real === '' || parents.some((parent) => isInside(parent, real));
        return isLoop ? refuse(LEADS_BACK) : visitFolder(path, source, [...parents, real]);
      }

      const read = workspace.bytes(source);
      if (read.status === 'refused') problems.push(read.problem);
      else files.push({ path, source });
    };

    const visitFolder = (path: string, source: string, parents: string[]): void => {
      for (const name of workspace.names(source).filter((one) => !isLitter(one))) {
        visit({ path: posix.join(path, name), source: posix.join(source, name) }, parents);
      }
    };

    if (skill.files) for (const file of skill.files) visit(file, []);
    else visitFolder('', skill.folder, [root]);
    return files;
  };
}

const LEADS_NOWHERE: Objection = {
  message: 'leads to nothing inside the project',
  repair: REPLACE_LINK,
};

const LEADS_TO_IGNORED: Objection = {
  message: 'is a link to something that git ignores, and a copy would commit that',
  repair: 'Remove the link, or have git ignore it too.',
};

const LEADS_BACK: Objection = {
  message: 'is a link back to a folder that holds it',
  repair: REPLACE_LINK,
};

/** A link has no line, and what lies behind it may not be ours to show. */
function atLink({ name, origin }: SkillSource, link: string, refusal: Objection): Problem {
  return {
    ...refusal,
    at: origin,
    message: `In the skill \`${name}\`, ${link} ${refusal.message}.`,
  };
}

function limitPassed(total: { entries: number; bytes: number }, own: number): string | undefined {
  if (own > LIMITS.filesInSkill) return `${LIMITS.filesInSkill} files and folders in one skill`;
  if (total.entries > LIMITS.skillFiles)
    return `${LIMITS.skillFiles} files and folders in all skills`;
  if (total.bytes > LIMITS.skillMebibytes * 2 ** 20)
    return `${LIMITS.skillMebibytes} MiB in all skills`;
  return undefined;
}
