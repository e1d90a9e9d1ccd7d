import { once } from '../lib/collections/remembered.js';
import type { KeyPath } from '../files/documents/value.js';
import { nativeServers } from '../harnesses/common/servers/tables.js';
import { pathKey } from '../plan/documents/slot.js';
import type { Project } from '../plan/project/model.js';
import type { Check, Draft } from './check.js';

export const serverUndeclared: Check = {
  severity: 'warning',
  summary: 'An agent has a server that the policy does not give it.',
  help: `A server gives an agent tools that nobody reviewed in the policy. checkrein never deletes it.

Declare it in \`checkrein.toml\`, with a \`harnesses\` list if only this agent is to have it. Or remove it from the file, or record an \`[[accept]]\`.`,
  run,
};

function run({ workspace, mode, policy, setups, compiled, plan }: Project): Draft[] {
  if (mode === 'audit') return [];
  const slot = (file: string, path: KeyPath = []): string =>
    pathKey([workspace.realPath(file) ?? file, ...path]);
  const accountedFor = once(
    () =>
      new Set([
        ...compiled.servers.map(({ table, server }) =>
          slot(table.file, [...table.path, server.name]),
        ),
        ...plan.drift
          .filter(({ state }) => state === 'stale')
          .map(({ at }) => slot(at.file, at.path)),
      ]),
  );
  const meant = new Set([
    ...compiled.gaps
      .filter(({ kind }) => kind === 'server')
      .map(({ harness, name }) => `${harness} ${name}`),
    ...compiled.servers.map(({ harness, server }) => `${harness} ${server.name}`),
  ]);
  const declared = new Map(policy.servers.map((server) => [server.name, server]));

  return setups
    .filter(({ active }) => active)
    .flatMap((setup) => {
      const { id, name: harnessName } = setup.harness;
      const isOff = setup.harness.audit.switchedOff?.(setup.files);
      return nativeServers(setup)
        .filter(({ name }) => !meant.has(`${id} ${name}`) && !isOff?.(name))
        .filter(({ at }) => !accountedFor().has(slot(at.file, at.path)))
        .filter(({ reading: { connection } }) => connection && connection.enabled !== false)
        .map(({ name, at }) => {
          const server = declared.get(name);
          const elsewhere =
            server?.enabled === false ? 'switches off' : 'gives only to other agents';
          return {
            harness: id,
            server: name,
            at,
            source: server?.origin,
            message: `${harnessName} has the server \`${name}\`, which the policy ${server ? elsewhere : 'does not declare'}.`,
            repair: `Give it to \`${id}\` in ${policy.file}, or remove it from this file.`,
          };
        });
    });
}
