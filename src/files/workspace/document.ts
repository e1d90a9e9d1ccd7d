import { posix } from 'node:path';
import type { Document, Format, Parsed } from '../documents/model.js';
import { parseDocument } from '../documents/parse.js';
import type { Value } from '../documents/value.js';
import type { Read, Workspace } from './workspace.js';
import { rememberedFor } from '../../lib/collections/remembered.js';

const parsedIn = rememberedFor<Workspace, Map<string, Parsed>>(() => new Map());

const FLATTENED_LINK = {
  message: 'This file holds only a path: it is a link that git checked out as text.',
  repair: 'Set `core.symlinks` to `true` and check it out again, or replace it with a copy.',
};

/** A project's file, parsed once however many harnesses and checks ask for it. */
export function readDocument(workspace: Workspace, file: string, format: Format): Read<Document> {
  const text = workspace.text(file);
  if (text.status !== 'read') return text;

  const cache = parsedIn(workspace);
  const key = `${format} ${workspace.realPath(file)}`;
  const known = cache.get(key);
  const isCurrent = known && (!known.document || known.document.text === text.content);
  const result = isCurrent ? known : parseDocument(format, text.content);
  cache.set(key, result);

  if (result.document) return { ...text, content: result.document };
  const { position, message, repair } = isFlattenedLink(workspace, file, text.content)
    ? { ...result.fault, ...FLATTENED_LINK }
    : result.fault;
  return { status: 'refused', problem: { at: { file, position }, message, repair } };
}

/** Spares one version of a project the parsing of the files that read the same in another. */
export function borrowDocuments(workspace: Workspace, other: Workspace): void {
  const cache = parsedIn(workspace);
  parsedIn(other).forEach((parsed, key) => {
    if (parsed.document && !cache.has(key)) cache.set(key, parsed);
  });
}

/** What a file holds, or undefined when it is absent or does not parse. */
export function valueIn(workspace: Workspace, file: string, format: Format): Value | undefined {
  const read = readDocument(workspace, file, format);
  return read.status === 'read' ? read.content.value : undefined;
}

function isFlattenedLink(workspace: Workspace, file: string, text: string): boolean {
  if (!/^[\w./-]{1,256}$/.test(text)) return false;
  return workspace.kind(posix.join(posix.dirname(file), text)) === 'file';
}
