import { valueAt, type Value } from '../files/documents/value.js';
import type { Flaw } from '../harnesses/common/audit/model.js';
import type { Project } from '../plan/project/model.js';
import { audited, draftOf, type Audited } from './audit/context.js';
import { loadedPaths } from './audit/holdings.js';
import { failingServers } from './audit/server-starts.js';
import { strayFiles } from './audit/strays.js';
import { gapDrafts } from './drafts/gaps.js';
import type { Check, Draft } from './check.js';

export const serverUnsupported: Check = {
  severity: 'error',
  summary: 'A listed agent cannot use this server as it is declared.',
  help: `The entry would be accepted and then fail to connect, or pass a placeholder on as the token. Codex, for one, has no SSE and cannot rename a variable.

Change the server as the finding says, give it a \`harnesses\` list that leaves this agent out, or record the gap with \`checkrein sync --accept-unenforced\`.

It is a warning for a server that never starts: one in a file, under a key or in a form that the agent does not read, one whose script cannot run, and one with a timeout in the wrong unit.`,
  run: (project) => [
    ...gapDrafts(project, 'server'),
    ...lostServers(project),
    ...failingServers(project),
  ],
};

/** Servers written by hand that a harness never starts. Those of the policy are a matter of drift. */
function lostServers(project: Project): Draft[] {
  const stated = new Set(project.policy.servers.map(({ name }) => name));
  const inFiles = audited(project).flatMap((setup) =>
    [...skippedEntries(setup), ...(setup.audit.lostServers?.(setup.context) ?? [])]
      .filter(({ server }) => server === undefined || !stated.has(server))
      .map((flaw): Draft => ({ ...draftOf(setup, flaw), severity: 'warning' })),
  );
  return [...inFiles, ...strayFiles(project, 'servers')];
}

function skippedEntries(setup: Audited): Flaw[] {
  const loaded = loadedPaths(setup);
  const has = (entry: Value, key: string): boolean => typeof valueAt(entry, [key]) === 'string';

  // An entry with neither may only adjust a server of the user's, or of an extension.
  return setup.servers
    .filter(({ reading, at }) => !reading.connection && loaded.has(at.file))
    .filter(({ entry }) => has(entry, 'command') || has(entry, 'url'))
    .map(({ name, entry, at }) => {
      const isUntyped = !has(entry, 'command') && !has(entry, 'type');
      return {
        at,
        server: name,
        message: `\`${name}\` never starts: ${isUntyped ? 'a server with a `url` needs a `type`' : 'its `type`, `command` or `args` has a form that the agent does not read'}.`,
        repair: isUntyped
          ? 'Add a `type`.'
          : 'Declare the server in checkrein.toml, and `checkrein sync` writes it in the right form.',
      };
    });
}
