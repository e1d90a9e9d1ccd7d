import { groupBy } from '../../lib/collections/group-by.js';
import { listed } from '../../lib/text/plural.js';
import { canonical } from '../../files/documents/value.js';
import { maskerFor } from '../../files/secrets/mask.js';
import type { Connection } from '../../model/policy.js';
import { fieldKey, fieldsOf, means } from '../../harnesses/common/servers/fields.js';
import { templatesOf } from '../../harnesses/common/servers/limits.js';
import type { Harness } from '../../harnesses/harness.js';
import type { Project } from '../../plan/project/model.js';
import { holdings, type RunningServer } from '../../checks/audit/holdings.js';
import { withReferences } from './credentials.js';
import type { Found, FoundServer, LeftAlone } from './model.js';

/** One harness's entry for a server, with its credentials turned into references. */
interface AdoptableCopy extends RunningServer {
  harness: Harness;
  variables: string[];
}

/** The servers that mean the same wherever they are, each for the harnesses that have it now. */
export function findServers(project: Project): Pick<Found, 'servers' | 'left'> {
  const all = holdings(project);
  const mask = maskerFor(
    all.flatMap(({ files }) =>
      files.all.flatMap(({ path, document }) =>
        document ? [{ file: path, text: document.text }] : [],
      ),
    ),
  );
  const byName = groupBy(
    all.flatMap(({ running }) => running),
    ({ name }) => name,
  );
  const connectionsOf = (name: string): Connection[] =>
    byName.get(name)?.map(({ connection }) => connection) ?? [];
  const copies = all.flatMap(({ harness, running }) =>
    running.map((server): AdoptableCopy => ({
      ...server,
      harness,
      ...withReferences(server.name, server.connection, connectionsOf(server.name), mask),
    })),
  );

  const servers: FoundServer[] = [];
  const left = all.flatMap((holding): LeftAlone[] => {
    const running = new Set(holding.running.map(({ name }) => name));
    return holding.servers
      .filter(({ name }) => !running.has(name))
      .map(({ name, at }) => ({
        kind: 'server',
        name,
        harness: holding.harness.id,
        file: at.file,
        reason: 'It is switched off, or would not start.',
      }));
  });

  for (const [name, same] of groupBy(copies, (copy) => copy.name)) {
    const agreed = same.find((candidate) =>
      same.every((copy) => agrees(copy, candidate.connection)),
    );
    if (agreed) {
      servers.push(declared(agreed, same));
    } else {
      const reason = `It differs between ${listed(same.map(({ harness }) => harness.name))}.`;
      left.push({ kind: 'server', name, file: same[0].at.file, reason });
    }
  }
  return { servers, left };
}

function agrees({ harness, entry, connection }: AdoptableCopy, candidate: Connection): boolean {
  // A harness that tries HTTP and then SSE agrees with either.
  const transport = fieldsOf(harness.servers, entry).get('transport');
  return means(transport, candidate.transport) && textOf(connection) === textOf(candidate);
}

function textOf(connection: Connection): string {
  const fields = groupBy(templatesOf(connection), ([name]) => fieldKey(name));
  return canonical(
    Object.fromEntries(
      [...fields].map(([key, same]) => [key, JSON.stringify(same.map(([, text]) => text))]),
    ),
  );
}

function declared({ name, connection, at }: AdoptableCopy, copies: AdoptableCopy[]): FoundServer {
  // Harnesses mean different things by a timeout, so each keeps its own.
  const { timeout: _timeout, enabled: _enabled, args, ...stated } = connection;
  return {
    ...stated,
    args: args?.length ? args : undefined,
    name,
    harnesses: copies.map(({ harness }) => harness.id),
    at,
    replaced: copies.flatMap((copy) =>
      copy.variables.map((variable) => ({ server: name, variable, file: copy.at.file })),
    ),
  };
}
