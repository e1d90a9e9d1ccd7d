import { effectiveFiles } from '../harnesses/config-file.js';
import type { NativeRule } from '../harnesses/harness.js';
import type { Connection } from '../policy/model.js';
import type { Project } from '../project/model.js';
import { nativeServers, type NativeServer } from '../project/native-servers.js';
import { audited, placeKey, type Audited } from './context.js';

export interface RunningServer extends NativeServer {
  connection: Connection;
}

/** What a harness really gets from the project's files. */
export interface Holding extends Audited {
  /** Without those that are dead, overridden or in a file that it drops. */
  rules: NativeRule[];
  /** The servers that it starts. */
  running: RunningServer[];
}

const found = new WeakMap<Project, Holding[]>();

export function holdings(project: Project): Holding[] {
  const result = found.get(project) ?? audited(project).map(holdingOf);
  found.set(project, result);
  return result;
}

function holdingOf(setup: Audited): Holding {
  const { harness, files, audit, context } = setup;
  const loaded = new Set(effectiveFiles(files).map(({ path }) => path));
  const dead = new Set(audit.deadRules?.(context).map(({ at }) => placeKey(at)));
  const overridden = new Set(
    audit
      .overrides?.(context)
      .filter(({ deliberate, local }) => !deliberate && !local)
      .map(({ defeated }) => placeKey(defeated.at)),
  );
  // A rule that misses only some of what it names still has a subject, or one that is near.
  const holds = ({ at, subject, near }: NativeRule): boolean =>
    loaded.has(at.file) &&
    !overridden.has(placeKey(at)) &&
    (!dead.has(placeKey(at)) || (subject ?? near) !== undefined);

  return {
    ...setup,
    rules: harness.rules.written(files).filter(holds),
    running: nativeServers(setup).flatMap((server) => {
      const { connection } = server.reading;
      const starts = connection && connection.enabled !== false && loaded.has(server.at.file);
      return starts ? [{ ...server, connection }] : [];
    }),
  };
}
