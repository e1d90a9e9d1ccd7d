import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import type { Place } from '../../../files/documents/model.js';
import { valueAt } from '../../../files/documents/value.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import type { Connection, Contract, Server, Template } from '../../../model/policy.js';
import { templatesOf } from '../../../harnesses/common/servers/limits.js';
import { nativeServers } from '../../../harnesses/common/servers/tables.js';
import { contractServer } from '../../../plan/compile/contracts.js';
import type { Setup } from '../../../plan/compile/model.js';
import { isForHarness } from '../../../model/rule.js';
import type { Project } from '../../../plan/project/model.js';

/** A server to probe. */
export interface Target {
  name: string;
  harnesses: HarnessId[];
  at: Place;
  /** Absent when its harness would not start the entry at all. */
  connection?: Connection;
  /** Where a stdio server starts. */
  directory: string;
  /** Its harness tries SSE when streamable HTTP is refused. */
  triesSse?: boolean;
  /** It takes a value that only its harness can supply, such as one that an editor prompts for. */
  needsHarness?: boolean;
  contract?: Contract;
}

/** The servers that the policy declares or, with no policy, those in the harnesses' own files. */
export function targetsOf(project: Project, directory: string): Target[] {
  const { mode, policy, setups } = project;
  if (mode === 'audit') {
    const active = setups.filter((setup) => setup.active);
    return merged(active.flatMap((setup) => nativeTargets(setup, directory)));
  }

  const declared = (server: Server): Target => ({
    name: server.name,
    harnesses: policy.harnesses.filter((id) => isForHarness(server, id)),
    at: server.origin,
    connection: server,
    directory,
  });
  return [
    ...policy.servers.map(declared),
    ...policy.contracts.map((contract) => ({ ...declared(contractServer(contract)), contract })),
  ];
}

function nativeTargets(setup: Setup, directory: string): Target[] {
  return nativeServers(setup).map(({ name, entry, reading, at }) => {
    const connection = reading.connection && withEditorVariables(reading.connection, directory);
    const cwd = valueAt(entry, ['cwd']);
    return {
      name,
      harnesses: [setup.harness.id],
      at,
      connection,
      directory: resolve(directory, typeof cwd === 'string' ? expand(cwd, directory) : ''),
      triesSse: reading.fields().some(({ alsoMeans }) => alsoMeans === 'sse'),
      needsHarness: connection && usesHarnessValue(connection),
    };
  });
}

function usesHarnessValue(connection: Connection): boolean {
  return templatesOf(connection)
    .flatMap(([, template]) => template)
    .some((part) => typeof part === 'string' && /\$\{(?:input|config|command):|\{file:/.test(part));
}

/** The same server in several harnesses is started once. */
function merged(targets: Target[]): Target[] {
  const distinct = new Map<string, Target>();
  for (const target of targets) {
    const { name, connection, directory } = target;
    const texts = connection && templatesOf(connection);
    const isOn = connection?.enabled !== false;
    const key = JSON.stringify([name, directory, connection?.transport, isOn, texts]);

    const first = distinct.get(key);
    if (!first) distinct.set(key, target);
    else first.harnesses = [...new Set([...first.harnesses, ...target.harnesses])];
  }
  return [...distinct.values()];
}

/** What editors fill in by themselves. Only a local server has a use for these. */
function expand(text: string, directory: string): string {
  const values = new Map([
    ['${workspaceFolder}', directory],
    ['${workspaceFolderBasename}', basename(directory)],
    ['${userHome}', homedir()],
    ['${pathSeparator}', sep],
  ]);
  return text.replace(/\$\{\w+\}/g, (variable) => values.get(variable) ?? variable);
}

function withEditorVariables(connection: Connection, directory: string): Connection {
  const fill = (template: Template): Template =>
    template.map((part) => (typeof part === 'string' ? expand(part, directory) : part));
  return {
    ...connection,
    command: connection.command && fill(connection.command),
    args: connection.args?.map(fill),
    env: new Map([...connection.env].map(([name, value]) => [name, fill(value)])),
  };
}
