import { fieldKey } from '../../harnesses/common/servers/fields.js';
import { nativeServers } from '../../harnesses/common/servers/tables.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { Connection, Server, Template } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';

const PLAIN_FIELDS = ['command', 'args', 'url', 'enabled', 'timeout'] as const;

/** A declared server that somebody changed in one harness's file. */
export interface EditedServer {
  declared: Server;
  /** The server as the policy would have to declare it, to keep the edit. */
  kept: Server;
  file: string;
}

export function editedServers({ policy, setups, plan }: Project): EditedServer[] {
  const byName = new Map(policy.servers.map((server) => [server.name, server]));

  return setups.flatMap((setup) => {
    const handEdits = plan.drift.filter(
      ({ kind, state, harness, moved }) =>
        kind === 'server' &&
        state === 'edited' &&
        harness === setup.harness.id &&
        moved !== 'source',
    );
    if (handEdits.length === 0) return [];
    const byServer = groupBy(handEdits, ({ name }) => name);

    return nativeServers(setup).flatMap(({ name, at, reading: { connection } }): EditedServer[] => {
      const fields = byServer.get(name)?.map(({ field = '' }) => field);
      const declared = byName.get(name);
      if (!fields || !declared || !connection) return [];
      return [{ declared, kept: withFields(declared, connection, fields), file: at.file }];
    });
  });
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
