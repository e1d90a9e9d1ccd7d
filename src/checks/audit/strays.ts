import { posix } from 'node:path';
import type { Draft } from '../check.js';
import type { Setup } from '../../plan/compile/model.js';
import type { Stray } from '../../harnesses/common/audit/model.js';
import type { Project } from '../../plan/project/model.js';
import { expandGlob } from '../../files/workspace/glob.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';

/** With no policy such a file may be all that a harness has, so it need not be in use. */
export function strayFiles({ setups, workspace, mode }: Project, holding: Stray['holds']): Draft[] {
  const read = new Set(
    setups.flatMap(({ files }) => files.all.map(({ path }) => workspace.realPath(path))),
  );
  return setups
    .filter(({ active }) => active || mode === 'audit')
    .flatMap((setup) =>
      (setup.harness.audit.strays ?? [])
        .filter(({ holds }) => holds === holding)
        .flatMap(({ path, repair, since }) =>
          expandGlob(workspace, path)
            .filter(
              (file) => !read.has(workspace.realPath(file)) && isOrphan(workspace, setup, file),
            )
            .filter((file) => holding !== 'hooks' || hasLostHook(workspace, setup, file))
            .map((file) => ({
              at: { file },
              harness: setup.harness.id,
              severity: 'warning' as const,
              message: `${setup.harness.name} never reads this file, so its ${holding} have no effect.`,
              repair,
              since,
            })),
        ),
    );
}

/** It is not the original of a file that is read, and no setting or hook there names it. */
function isOrphan(workspace: Workspace, { files }: Setup, file: string): boolean {
  const content = textIn(workspace, file);
  if (!content?.trim()) return false;

  const name = posix.basename(file).replace(/^\.|-/g, '');
  const folder = `${posix.dirname(file)}"`;
  return !files.all.some(({ document }) => {
    const text = document?.text ?? '';
    return (
      text === content ||
      (folder.includes('/') && text.includes(folder)) ||
      text.replaceAll('-', '').includes(name)
    );
  });
}

/** A plugin's manifest may name such a file, and a generator may have copied its hooks. */
function hasLostHook(workspace: Workspace, { files }: Setup, file: string): boolean {
  const textOf = (path: string): string => textIn(workspace, path) ?? '';
  const manifests = expandGlob(workspace, '.*-plugin/*.json').map(textOf);
  if (manifests.some((text) => text.includes(posix.dirname(file)))) return false;

  const loaded = files.all.map(({ document }) => document?.text ?? '').join('\n');
  const commands = textOf(file).matchAll(/\b(?:command|bash)"? *[:=] *("(?:[^"\\\n]|\\.)*"|.+)/g);
  return [...commands].some(([, command = '']) => !loaded.includes(command));
}
