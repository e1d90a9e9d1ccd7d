import { posix } from 'node:path';
import { groupBy } from '../../lib/collections/group-by.js';
import { HARNESSES } from '../../harnesses/registry.js';
import type { SourceFile } from '../checkrein-file.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { frontmatterOf } from './frontmatter.js';
import { INDEX_SKILL, skillFileOf, type SkillSource } from '../../model/skill.js';

/**
 * A pattern such as `.agents/skills/*` also finds links to other skills, and the copies that `sync`
 * has put there. Those are not sources, unless the one pattern finds nothing but copies: then the
 * team has moved its skills there.
 */
export function withoutCopies(
  files: SourceFile[],
  workspace: Workspace,
  written: string[],
): SourceFile[] {
  const all = files.flatMap(({ skills = [] }) => skills);
  const realOf = (skill: SkillSource): string => workspace.realPath(skillFileOf(skill)) ?? '';
  const [ours, named] = [new Set(written), new Set(all.map(skillFileOf))];
  const hasMoved = all.every((skill) => skill.matched === 'alone' && ours.has(realOf(skill)));

  const mayBeSource = (skill: SkillSource): boolean => {
    if (!skill.matched) return true;
    const real = realOf(skill);
    const isLink = real !== skillFileOf(skill) && named.has(real);
    return !isLink && skill.name !== INDEX_SKILL && (hasMoved || !ours.has(real));
  };
  const sources = new Set(
    [...groupBy(all.filter(mayBeSource), ({ name }) => name).values()].flatMap((namesakes) =>
      withoutUnrecordedCopies(namesakes, workspace),
    ),
  );
  return files.map((file) => ({ ...file, skills: file.skills?.filter((one) => sources.has(one)) }));
}

/** A copy that the team made by hand, or whose lock is lost, is known by its place and its text. */
function withoutUnrecordedCopies(namesakes: SkillSource[], workspace: Workspace): SkillSource[] {
  const [source, ...others] = namesakes.toSorted((one, other) => rank(one) - rank(other));
  if (!source || others.length === 0) return namesakes;

  const isCopy = (skill: SkillSource): boolean => {
    const place = rank(skill);
    const textOf = (one: SkillSource): string => {
      const read = workspace.text(skillFileOf(one));
      const text = read.status === 'read' ? read.content.replaceAll('\r\n', '\n') : one.folder;
      return place === RANK.compiledCopy ? text.slice(frontmatterOf(text).length) : text;
    };
    return place !== RANK.source && textOf(skill) === textOf(source);
  };
  return [source, ...others.filter((skill) => !isCopy(skill))];
}

/** The most that a skill could be, going by where it was found. The lowest is taken as the source. */
const RANK = { source: 0, copy: 1, compiledCopy: 2 };

function rank({ matched, folder }: SkillSource): number {
  const home = `/${posix.dirname(folder)}`;
  const readers = HARNESSES.filter(({ skills }) =>
    skills.folders.some((one) => home.endsWith(`/${one}`)),
  );
  if (!matched || readers.length === 0) return RANK.source;
  return readers.some(({ skills }) => skills.tools) ? RANK.compiledCopy : RANK.copy;
}
