import { posix } from 'node:path';
import { formatOf } from '../../files/documents/formats.js';
import { findSecrets, findSecretsInText, type FoundSecret } from '../../files/secrets/find.js';
import { isProgram } from '../../files/secrets/genre.js';
import { readDocument } from '../../files/workspace/document.js';
import { expandGlob } from '../../files/workspace/glob.js';
import type { Read, Workspace } from '../../files/workspace/workspace.js';
import type { Harness } from '../../harnesses/harness.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import { POLICY_FILE } from '../../model/policy.js';
import { skillFileOf } from '../../model/skill.js';
import type { Project } from '../../plan/project/model.js';

export interface ProjectSecret extends FoundSecret, SearchedFile {
  tracked: boolean;
}

/** Two checks share one search. */
export const secretsInProject = rememberedFor(search);

function search(project: Project): ProjectSecret[] {
  const { workspace } = project;
  return searchedFiles(project).flatMap((searched) => {
    const secrets = secretsInFile(workspace, searched.file);
    // Asking git costs a process, so it is asked only about a file with a secret.
    const tracked = secrets.length > 0 && workspace.tree.tracks(searched.file);
    return secrets.map((secret) => ({ ...secret, ...searched, tracked }));
  });
}

function secretsInFile(workspace: Workspace, file: string): FoundSecret[] {
  const read = workspace.text(file);
  if (read.status !== 'read') return secretsInBytes(workspace.bytes(file));

  const text = read.content;
  const format = formatOf(file);
  if (format === undefined) return findSecretsInText(text, isProgram(file) ? 'program' : 'prose');
  // Below its frontmatter a Markdown file is documentation, where sample keys are the norm.
  if (format === 'frontmatter')
    return findSecretsInText(/^\uFEFF?---[^]*?\n---/.exec(text)?.[0] ?? '');

  const parsed = readDocument(workspace, file, format);
  return parsed.status === 'read' ? findSecrets(parsed.content) : findSecretsInText(text);
}

/** A credential is ASCII, so it shows through a code page, and through UTF-16 but for the zeros. */
function secretsInBytes(read: Read<Uint8Array>): FoundSecret[] {
  if (read.status !== 'read') return [];
  return findSecretsInText(Buffer.from(read.content).toString().replaceAll('\0', ''));
}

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

interface SearchedFile {
  /** After links, so that a file which several harnesses share is searched once. */
  file: string;
  harness?: Harness;
}

/** Every file that configures an agent, whether or not the policy lists that agent. */
function searchedFiles({ workspace, policy, setups }: Project): SearchedFile[] {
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
