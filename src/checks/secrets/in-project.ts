import { rememberedFor } from '../../lib/collections/remembered.js';
import { formatOf } from '../../files/documents/formats.js';
import type { Project } from '../../plan/project/model.js';
import { readDocument } from '../../files/workspace/document.js';
import type { Read, Workspace } from '../../files/workspace/workspace.js';
import { findSecrets, findSecretsInText, type FoundSecret } from '../../files/secrets/find.js';
import { isProgram } from '../../files/secrets/genre.js';
import { type SearchedFile, searchedFiles } from './searched-files.js';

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
