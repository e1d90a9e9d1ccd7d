import { rememberedFor } from '../../lib/collections/remembered.js';
import { Failure } from '../../lib/failure.js';
import { openWorkspace, type Workspace } from '../../files/workspace/workspace.js';
import type { Server } from '../../model/policy.js';
import { fieldsOf, means, statedFields } from '../../harnesses/common/servers/fields.js';
import { nativeServers, type NativeServer } from '../../harnesses/common/servers/tables.js';
import type { Harness } from '../../harnesses/harness.js';
import { HARNESS } from '../../harnesses/registry.js';
import { digest, UNKNOWN_DIGEST, type ServerRecord } from '../lock/model.js';
import { loadFiles } from '../project/setups.js';
import type { ForeignSource } from './model.js';

const COMMITS_SEARCHED = 200;

/** A server that differs, and the fields for which no commit has yet shown where it started. */
interface BaselineSearch {
  harness: Harness;
  name: string;
  file: string;
  record: ServerRecord;
  pending: Set<string>;
}

/**
 * What our lock would say of the servers that differ, so that the plan can tell which side moved.
 * It comes from the tool's own record or else from the newest commit in which both sides agreed.
 */
export function baselines(workspace: Workspace, source: ForeignSource): [string, ServerRecord][] {
  const present = serverFinder(workspace);
  const searches = source.installs.flatMap(({ harness: id, servers, lastWritten }) => {
    const harness = HARNESS[id];
    const written = new Map(lastWritten.map((server) => [server.name, server]));
    return servers.flatMap((server) => {
      const native = present(harness, server.name);
      return native ? searchFor(harness, server, native, written.get(server.name)) : [];
    });
  });

  const open = (): BaselineSearch[] => searches.filter(({ pending }) => pending.size > 0);
  const files = [...source.files, ...open().map(({ file }) => file)];
  const history =
    open().length > 0 ? (workspace.tree.history?.(files, COMMITS_SEARCHED) ?? []) : [];
  try {
    for (const tree of history) {
      if (open().length > 0) settleFrom(openWorkspace(tree, workspace.prefix), source, open());
    }
  } catch (error) {
    // A partial clone lacks old files, and which side moved then stays unknown.
    if (!(error instanceof Failure)) throw error;
  }
  return searches.map(({ file, record }) => [file, record]);
}

function serverFinder(
  workspace: Workspace,
): (harness: Harness, name: string) => NativeServer | undefined {
  const serversOf = rememberedFor((harness: Harness) => {
    const servers = nativeServers({ harness, files: loadFiles(workspace, harness) });
    return new Map(servers.map((one) => [one.name, one]));
  });
  return (harness, name) => serversOf(harness).get(name);
}

function searchFor(
  harness: Harness,
  server: Server,
  native: NativeServer,
  written: Server | undefined,
): BaselineSearch[] {
  const current = fieldsOf(harness.servers, native.entry);
  const differing = [...statedFields(harness.servers, server)]
    .filter(([key, { meaning }]) => !means(current.get(key), meaning))
    .map(([key]) => key);
  if (differing.length === 0) return [];

  const before = written && statedFields(harness.servers, written);
  const fields = differing.flatMap((key): [string, string][] => {
    if (!before) return [[key, UNKNOWN_DIGEST]];
    const field = before.get(key);
    return field ? [[key, digest(field.meaning)]] : [];
  });
  const { name, table } = native;
  const record = { path: [...table.path.map(String), name], owners: [], fields: new Map(fields) };
  return [{ harness, name, file: table.file, record, pending: new Set(before ? [] : differing) }];
}

function settleFrom(earlier: Workspace, source: ForeignSource, searches: BaselineSearch[]): void {
  const declared = new Map(source.serversIn(earlier).map((server) => [server.name, server]));
  const present = serverFinder(earlier);

  for (const { harness, name, record, pending } of searches) {
    const [server, native] = [declared.get(name), present(harness, name)];
    if (!server || !native) continue;
    const stated = statedFields(harness.servers, server);
    const held = fieldsOf(harness.servers, native.entry);

    for (const key of pending) {
      const meaning = stated.get(key)?.meaning;
      const agreed =
        meaning === undefined ? !held.get(key)?.at.length : means(held.get(key), meaning);
      if (!agreed) continue;
      pending.delete(key);
      if (meaning === undefined) record.fields.delete(key);
      else record.fields.set(key, digest(meaning));
    }
  }
}
