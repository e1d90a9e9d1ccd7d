import type { Document, Format } from '../documents/model.js';
import { parseDocument } from '../documents/parse.js';
import type { Read, Workspace } from './workspace.js';

const parsed = new WeakMap<Workspace, Map<string, ReturnType<typeof parseDocument>>>();

/** A project's file, parsed once however many harnesses and checks ask for it. */
export function readDocument(workspace: Workspace, file: string, format: Format): Read<Document> {
  const text = workspace.text(file);
  if (text.status !== 'read') return text;

  const cache = parsed.get(workspace) ?? new Map<string, ReturnType<typeof parseDocument>>();
  parsed.set(workspace, cache);
  const key = `${format} ${workspace.realPath(file)}`;
  const result = cache.get(key) ?? parseDocument(format, text.content);
  cache.set(key, result);

  if (result.document) return { ...text, content: result.document };
  const { position, message, repair } = result.fault;
  return { status: 'refused', problem: { at: { file, position }, message, repair } };
}
