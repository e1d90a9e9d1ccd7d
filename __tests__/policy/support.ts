import { expect } from '@jest/globals';
import { parseDocument } from '../../src/files/documents/parse.js';
import { loadPolicy } from '../../src/policy/load.js';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { folder } from '../support/repository.js';

export const HEAD = 'harnesses = ["claude", "codex"]\n';

export const rule = (subject, effect = 'deny') =>
  `[[policy.rules]]\neffect = "${effect}"\n${subject}\n`;

export const manifest = (type, body, id = 'infra') =>
  `id = "${id}"\ntype = "${type}"\nversion = "1.0.0"\ndescription = "A manifest"\n${body}`;

/** Loads a real folder. Each problem gets `where`, as `file:line`, and `text`, all that it says. */
export function loadFolder(project, load = (workspace) => loadPolicy(workspace, [])) {
  const { policy, problems } = load(diskWorkspace(project.root));
  const lineOf = ({ file, path, position }) =>
    position?.line ??
    (path ? parseDocument('toml', project.read(file)).document.locate(path).line : 1);

  return {
    policy,
    problems: problems.map(({ at, message, repair }) => ({
      where: `${at.file}:${lineOf(at)}`,
      text: `${message} ${repair}`,
    })),
  };
}

export const load = (source, others = {}) =>
  loadFolder(folder({ 'checkrein.toml': source, ...others }));

/** The policy of a source that must have no mistake. */
export function policyOf(source, others = {}) {
  const { policy, problems } = load(source, others);
  expect(problems).toEqual([]);
  return policy;
}

export const problem = (where, text) => ({ where, text: expect.stringContaining(text) });
