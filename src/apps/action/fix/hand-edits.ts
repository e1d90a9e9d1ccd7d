import { scrubbed } from '../../../checks/access/scrub.js';
import { differences } from '../../../checks/access/server-shifts.js';
import { groupBy } from '../../../lib/collections/group-by.js';
import type { Connection, Server, Template } from '../../../model/policy.js';
import type { Finding } from '../../../model/report.js';
import { fieldKey } from '../../../harnesses/common/servers/fields.js';
import { nativeServers } from '../../../harnesses/common/servers/tables.js';
import { serverTable } from '../../../policy/edit.js';
import type { Project } from '../../../plan/project/model.js';
import { isSecret } from '../proposal/planned.js';

const PLAIN_FIELDS = ['command', 'args', 'url', 'enabled', 'timeout'] as const;

/** The edit to the policy that would keep a hand edit, which the fix discards. */
export interface KeepingEdit {
  server: string;
  /** The harness's file that was edited, and the policy's file that declares the server. */
  edited: string;
  source: string;
  /** The server's table as it would have to be. */
  toml: string;
  /** What every agent could then do, where that is no routine change. Each follows "may". */
  risks: string[];
}

export function editsThatKeep(project: Project, findings: Finding[]): KeepingEdit[] {
  const { workspace, policy, setups, plan } = project;
  const declared = new Map(policy.servers.map((server) => [server.name, server]));
  // What was edited in may be a credential, and a description is no place for one.
  const withSecrets = new Set(findings.filter(isSecret).map(({ file }) => file));

  const edits = setups.flatMap((setup) => {
    const handEdits = plan.drift.filter(
      ({ kind, state, harness, moved }) =>
        kind === 'server' &&
        state === 'edited' &&
        harness === setup.harness.id &&
        moved !== 'source',
    );
    if (handEdits.length === 0) return [];
    const byServer = groupBy(handEdits, ({ name }) => name);

    return nativeServers(setup).flatMap((native): KeepingEdit[] => {
      const fields = byServer.get(native.name)?.map(({ field = '' }) => field);
      const server = declared.get(native.name);
      const edited = workspace.prefix + (workspace.realPath(native.at.file) ?? native.at.file);
      if (!fields || !server || !native.reading.connection || withSecrets.has(edited)) return [];

      const kept = withFields(server, native.reading.connection, fields);
      const risks = differences(server.name, server, kept)
        .filter(({ risk }) => risk !== 'low')
        .map(({ may }) => scrubbed(may));
      const toml = serverTable(kept);
      return [
        { server: server.name, edited, source: workspace.prefix + server.origin.file, toml, risks },
      ];
    });
  });
  // Harnesses that share a file give the same edit.
  return [...new Map(edits.map((edit) => [edit.edited + edit.toml, edit])).values()];
}

/** Only the fields that differ are taken, so that the policy states nothing more than it did. */
function withFields(server: Server, edited: Connection, fields: string[]): Server {
  if (edited.transport !== server.transport) {
    const { name, harnesses, origin } = server;
    return { ...edited, name, harnesses, origin };
  }

  const differing = new Set(fields.map(fieldKey));
  const merged = (group: 'env' | 'headers'): Map<string, Template> => {
    const differs = ([name]: [string, Template]): boolean =>
      differing.has(fieldKey(`${group}.${name}`));
    const unchanged = [...server[group]].filter((setting) => !differs(setting));
    return new Map([...unchanged, ...[...edited[group]].filter(differs)]);
  };
  const taken = PLAIN_FIELDS.filter((field) => differing.has(field));
  return {
    ...server,
    ...Object.fromEntries(taken.map((field) => [field, edited[field]])),
    env: merged('env'),
    headers: merged('headers'),
  };
}
