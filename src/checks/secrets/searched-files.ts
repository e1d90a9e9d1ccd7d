import { posix } from 'node:path';
import type { Harness } from '../../harnesses/harness.js';
import { POLICY_FILE } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { skillFileOf } from '../../model/skill.js';
import { expandGlob } from '../../files/workspace/glob.js';

/** Other tools' sources, and the server lists of agents that checkrein does not compile for. */
const ELSEWHERE = [
  'tuff.{toml,lock}',
  '.agents/buddy-agent-harness/*.{toml,json}',
  '.*/{mcp,mcp_config,hooks}.json',
  '.*/settings/mcp.json',
];

/** What a harness's folder holds beside the files that checkrein compiles. */
const IN_HARNESS_FOLDER = [
  'hooks/*',
  'hooks/*/*',
  '{plugin,plugins}/*.{js,mjs,ts}',
  '{agent,agents}/*.{md,toml}',
  'skills/*/SKILL.md',
  '{policies,mcp-servers}/**/{policy,server}.toml',
];

export interface SearchedFile {
  /** After links, so that a file which several harnesses share is searched once. */
  file: string;
  harness?: Harness;
}

/** Every file that configures an agent, whether or not the policy lists that agent. */
export function searchedFiles({ workspace, policy, setups }: Project): SearchedFile[] {
  const found = new Map<string, SearchedFile>();
  const add = (paths: string[], harness?: Harness): void => {
    for (const path of paths) {
      const file = workspace.realPath(path);
      if (file === undefined || found.has(file) || workspace.kind(file) !== 'file') continue;
      found.set(file, { file, harness });
    }
  };
  const matching = (patterns: string[]): string[] =>
    patterns.flatMap((pattern) => expandGlob(workspace, pattern));

  add([POLICY_FILE, ...policy.sources]);
  for (const { harness, files } of setups) {
    add(
      files.all.filter(({ spec }) => !spec.borrowed).map(({ path }) => path),
      harness,
    );
  }
  for (const { harness, files } of setups) {
    add(
      files.all.map(({ path }) => path),
      harness,
    );
    const nested = policy.folders.flatMap((folder) =>
      harness.files.map(({ path }) => posix.join(folder, path)),
    );
    add(nested, harness);
    for (const folder of foldersOf(harness).filter((name) => workspace.kind(name) === 'folder')) {
      add(matching(IN_HARNESS_FOLDER.map((pattern) => `${folder}/${pattern}`)), harness);
    }
  }
  add([...policy.skills.map(skillFileOf), ...matching(ELSEWHERE)]);
  return [...found.values()];
}

function foldersOf({ files }: Harness): string[] {
  const own = files.filter(({ borrowed }) => !borrowed);
  return [...new Set(own.flatMap(({ path }) => /^[^/]+(?=\/)/.exec(path) ?? []))];
}
