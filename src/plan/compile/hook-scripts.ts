import { posix } from 'node:path';
import { isLitter } from '../../files/workspace/ignored.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import {
  pathInProject,
  scriptsStartedBy,
  type StartedScript,
} from '../../harnesses/common/scripts/started.js';
import type { PortableHook } from '../../model/policy.js';

/** The files that a hook runs. It starts in its `directory`, or else at the project's root. */
export function scriptsOf({ command, directory = '.' }: PortableHook): StartedScript[] {
  return scriptsStartedBy(command).map((script) =>
    script.from === 'start' ? { ...script, path: posix.join(directory, script.path) } : script,
  );
}

/** What a hook needs and the project lacks. */
export function absentPath(workspace: Workspace, hook: PortableHook): string | undefined {
  const files = scriptsOf(hook)
    .filter(({ isOptional, path }) => !isOptional && !path.split('/').some(isLitter))
    .map((script) => pathInProject(script, workspace.prefix));
  return [hook.directory, ...files].find(
    (path) => path !== undefined && workspace.kind(path) === undefined,
  );
}
