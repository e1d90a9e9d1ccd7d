import { callOf } from '../../../src/checks/explain/call.js';
import { judgeFor } from '../../../src/checks/explain/judge.js';
import { imaginedSite } from '../../../src/checks/explain/site.js';
import { openProject } from '../../../src/plan/project/open.js';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { repository } from '../../support/repository.js';

export function synced(policy, files = {}) {
  const project = repository({ 'checkrein.toml': policy, ...files });
  project.sync('--accept-unenforced');
  return project;
}

/** The outcome of a call in one harness, without starting a process for each. */
export function outcomesIn(project, id) {
  const workspace = diskWorkspace(project.root);
  const site = imaginedSite(workspace);
  const judge = judgeFor(openProject(workspace), site);
  return (kind, subject) =>
    judge(callOf(kind, subject, site)).find(({ harness }) => harness.id === id).outcome;
}
