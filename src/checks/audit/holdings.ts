import { rememberedFor } from '../../lib/collections/remembered.js';
import { listed } from '../../lib/text/plural.js';
import { placeKey } from '../../files/documents/place.js';
import type { Connection } from '../../model/policy.js';
import { restrictionsAmong, type Restriction } from '../../harnesses/common/rules/reading.js';
import type { NativeServer } from '../../harnesses/common/servers/tables.js';
import { effectiveFiles } from '../../harnesses/config-file.js';
import type { Project } from '../../plan/project/model.js';
import { audited, type Audited } from './context.js';

export interface RunningServer extends NativeServer {
  connection: Connection;
}

/** What a harness really gets from the project's files. */
export interface Holding extends Audited {
  rules: Restriction[];
  running: RunningServer[];
}

export const holdings = rememberedFor((project: Project): Holding[] =>
  audited(project).map((setup) => ({
    ...setup,
    rules: liveRules(setup),
    running: runningServers(setup),
  })),
);

export function loadedPaths({ files }: Audited): Set<string> {
  return new Set(effectiveFiles(files).map(({ path }) => path));
}

/** Without those that are dead, overridden or in a file that the harness drops. */
function liveRules(setup: Audited): Restriction[] {
  const loaded = loadedPaths(setup);
  const overridden = new Set(
    setup
      .overrides()
      .filter(({ deliberate, local }) => !deliberate && !local)
      .map(({ defeated }) => placeKey(defeated.at)),
  );
  return restrictionsAmong(setup.context.rules).filter(
    ({ at, sense }) => loaded.has(at.file) && !sense().fault && !overridden.has(placeKey(at)),
  );
}

export function runningServers(setup: Audited): RunningServer[] {
  const loaded = loadedPaths(setup);
  const isOff = setup.audit.switchedOff?.(setup.files);
  return setup.servers.flatMap((server) => {
    const { connection } = server.reading;
    const starts = connection && connection.enabled !== false && loaded.has(server.at.file);
    return starts && !isOff?.(server.name) ? [{ ...server, connection }] : [];
  });
}

export function namesOf(all: Holding[]): string {
  return listed(all.map(({ harness }) => harness.name));
}
