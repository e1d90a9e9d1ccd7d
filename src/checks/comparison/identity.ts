import { formatOf } from '../../files/documents/formats.js';
import type { Place } from '../../files/documents/model.js';
import { canonical, valueAt } from '../../files/documents/value.js';
import { readDocument } from '../../files/workspace/document.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { Read, Workspace } from '../../files/workspace/workspace.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import type { CheckId } from '../../model/check-ids.js';
import type { Project } from '../../plan/project/model.js';
import type { UnlocatedFinding } from '../examination/findings.js';

/** Their messages leave out the value at fault, and another value in the same spot is a new fault. */
const ABOUT_A_VALUE: CheckId[] = [
  'secret-committed',
  'secret-literal',
  'server-diverged',
  'file-drifted',
];

/** Equal for one finding in two versions of a project, however its line has moved. */
export function identityOf({ workspace }: Project, finding: UnlocatedFinding): string {
  const { check, harness, rule, server, hook, field, at, message, acceptance } = finding;
  return JSON.stringify([
    [check, harness, rule, server, hook, field, at.file],
    message.replace(/\bline \d+/g, ''),
    acceptance !== undefined,
    ABOUT_A_VALUE.includes(check) && contentAt(workspace, at),
  ]);
}

const linesOf = rememberedFor((read: Read<string>) =>
  read.status === 'read' ? read.content.split('\n') : [],
);

/** A digest of the value, the line or else the whole file. */
function contentAt(workspace: Workspace, { file, path, position }: Place): string {
  const format = formatOf(file);
  if (path && format) {
    const read = readDocument(workspace, file, format);
    return read.status === 'read' ? fingerprint(canonical(valueAt(read.content.value, path))) : '';
  }
  if (position) return fingerprint(linesOf(workspace.text(file))[position.line - 1]?.trim() ?? '');
  const read = workspace.bytes(file);
  return read.status === 'read' ? fingerprint(read.content) : '';
}
