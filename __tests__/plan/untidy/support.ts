import { check, sync } from '../../../src/apps/library.js';
import { folder } from '../../support/repository.js';

export const POLICY = 'checkrein.toml';
export const LOCK = 'checkrein.lock';
export const CLAUDE = '.claude/settings.json';
export const CODEX = '.codex/config.toml';

export const syncIn = (project, options = {}) =>
  sync({ cwd: project.root, acceptUnenforced: true, ...options });

export const checkIn = (project) => check({ cwd: project.root });

/** The errors that no exception covers. */
export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

export function synced(source, files = {}) {
  const project = folder({ [POLICY]: source, ...files });
  const result = syncIn(project);
  if (result.status !== 'synced') throw new Error(JSON.stringify(result.findings));
  return project;
}
