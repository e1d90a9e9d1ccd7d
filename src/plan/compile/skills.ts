import { isTable } from '../../files/documents/value.js';
import { toolRules } from '../../harnesses/common/skills.js';
import type { FileEntry } from '../../harnesses/entry.js';
import type { Harness } from '../../harnesses/harness.js';
import { rewriteFrontmatter } from '../../policy/skills/frontmatter.js';
import { indexSkillText } from '../../policy/skills/index-skill.js';
import {
  INDEX_SKILL,
  settingsFor,
  SKILL_FILE,
  skillFileOf,
  toolFolder,
  type CarriedFile,
  type Skill,
} from '../../model/skill.js';
import { skillPlacer, type Placement } from '../../policy/skills/placement.js';
import { readDocument } from '../../files/workspace/document.js';
import { encodeText } from '../../files/workspace/text.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Compiled, CompileInput, Purpose, WantedEntry } from './model.js';

/**
 * The copies of skills and tools, for the root and the policy's `folders` alike: their sources, and
 * the links that lead to them, can be seen only from the root.
 */
export function compileSkills(input: CompileInput): Partial<Compiled> {
  const { policy, setups, toRoot } = input;
  if (toRoot !== '') return {};

  const listed = setups.filter(({ active }) => active).map(({ harness }) => harness);
  const nearsighted = listed.filter(({ skills }) => !skills.looksUpward);
  return {
    entries: [
      ...skillEntries(input, listed),
      ...policy.folders.flatMap((folder) => skillEntries(input, nearsighted, folder)),
      ...toolEntries(input),
    ],
  };
}

function skillEntries(input: CompileInput, harnesses: Harness[], folder?: string): WantedEntry[] {
  const { workspace, policy } = input;
  const place = skillPlacer(workspace, harnesses, folder);

  const copies = policy.skills.flatMap((skill) => {
    const purpose: Purpose = { kind: 'skill', name: skill.name, origin: skill.origin };
    return place(skill).flatMap((placement) =>
      filesOfSkill(workspace, skill, placement).map((entry) => {
        return { entry, purpose, harness: placement.harness.id, folder };
      }),
    );
  });
  if (!policy.indexSkill) return copies;

  const content = encodeText(indexSkillText(policy));
  const origin = { file: policy.file, path: ['index_skill'] };
  const index = place({ name: INDEX_SKILL }).map(({ harness, folder: within }): WantedEntry => ({
    entry: { shape: 'file', file: `${within}/${SKILL_FILE}`, content, within },
    purpose: { kind: 'skill', name: INDEX_SKILL, origin },
    harness: harness.id,
    folder,
  }));
  return [...copies, ...index];
}

function filesOfSkill(
  workspace: Workspace,
  skill: Skill,
  { harness, folder }: Placement,
): FileEntry[] {
  const compiled = compiledSkillFile(workspace, skill, harness);
  if (!compiled) return copiesOf(workspace, skill.files, folder);

  const others = skill.files.filter(({ path }) => path !== SKILL_FILE);
  return [
    { shape: 'file', file: `${folder}/${SKILL_FILE}`, content: compiled, within: folder },
    ...copiesOf(workspace, others, folder),
  ];
}

/** The SKILL.md with its `tools:` in the harness's own terms. Undefined when a plain copy will do. */
function compiledSkillFile(
  workspace: Workspace,
  skill: Skill,
  harness: Harness,
): Uint8Array | undefined {
  const dialect = harness.skills.tools;
  if (!dialect || !skill.tools.block) return undefined;

  const read = readDocument(workspace, skillFileOf(skill), 'frontmatter');
  if (read.status !== 'read' || !isTable(read.content.value)) return undefined;
  const rules = toolRules(dialect, settingsFor(skill, harness.id));
  return encodeText(
    rewriteFrontmatter(read.content, dialect.frontmatter(read.content.value, rules)),
  );
}

function toolEntries({ workspace, policy }: CompileInput): WantedEntry[] {
  return policy.tools.flatMap(({ name, files, origin }) =>
    copiesOf(workspace, files, toolFolder(name)).map((entry): WantedEntry => {
      return { entry, purpose: { kind: 'tool', name, origin } };
    }),
  );
}

/** A file that is its source already, through a link or not, needs no copy. */
function copiesOf(workspace: Workspace, files: CarriedFile[], within: string): FileEntry[] {
  return files.flatMap(({ path, source }): FileEntry[] => {
    const file = `${within}/${path}`;
    const read = workspace.bytes(source);
    if (read.status !== 'read' || workspace.realPath(file) === workspace.realPath(source))
      return [];
    return [{ shape: 'file', file, content: read.content, executable: read.executable, within }];
  });
}
