import type { Draft } from '../check.js';
import { valueAt, type Value } from '../../files/documents/value.js';
import type { Flaw } from '../../harnesses/common/audit/model.js';
import { effectiveFiles } from '../../harnesses/config-file.js';
import type { Project } from '../../plan/project/model.js';
import { audited, draftOf, type Audited } from './context.js';
import { strayFiles } from './strays.js';

/** Servers written by hand that a harness never starts. Those of the policy are a matter of drift. */
export function lostServers(project: Project): Draft[] {
  const stated = new Set(project.policy.servers.map(({ name }) => name));
  const inFiles = audited(project).flatMap((setup) =>
    [...skippedEntries(setup), ...(setup.audit.lostServers?.(setup.context) ?? [])]
      .filter(({ server }) => server === undefined || !stated.has(server))
      .map((flaw): Draft => ({ ...draftOf(setup, flaw), severity: 'warning' })),
  );
  return [...inFiles, ...strayFiles(project, 'servers')];
}

function skippedEntries(setup: Audited): Flaw[] {
  const loaded = new Set(effectiveFiles(setup.files).map(({ path }) => path));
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
        message: `\`${name}\` never starts: ${isUntyped ? 'a server with a `url` needs a `type`' : 'its `type`, `command` or `args` is not of a form that is read'}.`,
        repair: isUntyped
          ? 'Add a `type`.'
          : 'Declare the server in checkrein.toml, and `checkrein sync` writes it in the right form.',
      };
    });
}
