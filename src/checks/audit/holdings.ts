import { placeKey } from '../../files/documents/place.js';
import { effectiveFiles } from '../../harnesses/config-file.js';
import type { NativeRule } from '../../harnesses/harness.js';
import type { Connection } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import type { NativeServer } from '../../plan/project/native-servers.js';
import { audited, type Audited } from './context.js';

export interface RunningServer extends NativeServer {
  connection: Connection;
}

/** What a harness really gets from the project's files. */
export interface Holding extends Audited {
  rules: NativeRule[];
  running: RunningServer[];
}

export function holdings(project: Project): Holding[] {
  return audited(project).map((setup) => ({
    ...setup,
    rules: liveRules(setup),
    running: runningServers(setup),
  }));
}

function loadedPaths({ files }: Audited): Set<string> {
  return new Set(effectiveFiles(files).map(({ path }) => path));
}

/** Without those that are dead, overridden or in a file that the harness drops. */
function liveRules(setup: Audited): NativeRule[] {
  const loaded = loadedPaths(setup);
  const dead = new Set(setup.deadRules().map(({ at }) => placeKey(at)));
  const overridden = new Set(
    setup
      .overrides()
      .filter(({ deliberate, local }) => !deliberate && !local)
      .map(({ defeated }) => placeKey(defeated.at)),
  );
  return setup.written().filter(({ at, subject, near }) => {
    // A rule that misses only some of what it names still has a subject, or one that is near.
    const isVoid = dead.has(placeKey(at)) && (subject ?? near) === undefined;
    return loaded.has(at.file) && !isVoid && !overridden.has(placeKey(at));
  });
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
