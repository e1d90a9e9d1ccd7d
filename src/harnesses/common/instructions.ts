import { posix } from 'node:path';
import type { Problem } from '../../files/documents/model.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import type { HarnessFiles } from '../config-file.js';

export const AGENTS_MD = 'AGENTS.md';

/** Why a harness will not read the project's AGENTS.md, which exists. */
export type InstructionsFault = (workspace: Workspace, files: HarnessFiles) => Problem | undefined;

/** For a harness that reads it whatever else the project holds. */
export const alwaysRead: InstructionsFault = () => undefined;

/** The paths that a Markdown text imports, once its code is taken out. */
export type Imports = (prose: string) => string[];

const MAX_IMPORT_DEPTH = 5;
const CODE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|$(?![^]))|`[^`\n]*`/gm;

export function textOf(workspace: Workspace, file: string): string {
  return textIn(workspace, file)?.replaceAll('\r\n', '\n').trim() ?? '';
}

/** Whether reading these files brings in AGENTS.md: by a link, as a copy, or by an import. */
export function bringsAgentsFile(
  workspace: Workspace,
  files: string[],
  importsOf: Imports = () => [],
): boolean {
  const wanted = textOf(workspace, AGENTS_MD);
  const depths = new Map(files.map((file) => [file, 0]));

  // A map visits what is added to it during the loop.
  for (const [file, depth] of depths) {
    const text = textOf(workspace, file);
    if (text.includes(wanted)) return true;
    if (depth === MAX_IMPORT_DEPTH) continue;

    for (const path of importsOf(text.replace(CODE, ' '))) {
      const imported = workspace.realPath(posix.join(posix.dirname(file), path));
      if (imported !== undefined && !depths.has(imported)) depths.set(imported, depth + 1);
    }
  }
  return false;
}

/** For a harness that reads the first of these files that exists, ahead of AGENTS.md. */
export function hiddenBy(name: string, rivals: string[]): InstructionsFault {
  return (workspace) => {
    const file = rivals.find((rival) => workspace.kind(rival) === 'file');
    if (!file || bringsAgentsFile(workspace, [file])) return undefined;
    return {
      at: { file },
      message: `${name} reads this file in place of ${AGENTS_MD}.`,
      repair: `Move what it says into ${AGENTS_MD} and delete it, or make it a link to ${AGENTS_MD}.`,
    };
  };
}
