import type { Place } from '../documents/model.js';
import type { Audit, AuditContext, Flaw } from '../harnesses/audit.js';
import type { Draft } from '../checks/check.js';
import type { Project, Setup } from '../project/model.js';
import { nativeServers } from '../project/native-servers.js';
import { readDocument } from '../workspace/document.js';
import { subfolders } from './subfolders.js';

/** A harness in use, ready to be audited. */
export interface Audited extends Setup {
  audit: Audit;
  context: AuditContext;
}

export function audited({ setups, workspace }: Project): Audited[] {
  return setups
    .filter(({ active }) => active)
    .map((setup) => ({
      ...setup,
      audit: setup.harness.audit,
      context: {
        files: setup.files,
        prefix: workspace.prefix,
        servers: new Set(nativeServers(setup).map(({ name }) => name)),
        isLinked: (path) => workspace.realPath(path) !== path,
        subfolders: () => subfolders(workspace),
        read(file, format) {
          const read = readDocument(workspace, file, format);
          return read.status === 'read' ? read.content.value : undefined;
        },
      },
    }));
}

export function draftOf(
  { harness }: Setup,
  { at, server, message, repair, harmless }: Flaw,
): Draft {
  return {
    at,
    harness: harness.id,
    ...(server !== undefined && { server }),
    ...(harmless && { severity: 'notice' }),
    message: `In ${harness.name}, ${message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase())}`,
    repair,
  };
}

export function placeKey({ file, path = [] }: Place): string {
  return JSON.stringify([file, ...path]);
}
