import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { GUARD_FOLDER } from '../../guard/rules-file.js';

interface Formatter {
  name: string;
  /** The names of its settings. */
  files: RegExp;
  /** Its package, for a project that uses it with no settings. */
  dependency?: RegExp;
  /** Where it takes exclusions from, besides its settings. */
  ignoreFile?: string;
  /** How to keep it out of the folder. */
  exclude(settings: string): string;
}

/** The folder itself, and not one file in it. */
const WHOLE_FOLDER = /\.checkrein[/*]*(?:["'\s]|$)/;

const FORMATTERS: Formatter[] = [
  {
    name: 'Prettier',
    files: /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+)$/,
    dependency: /"prettier"/,
    ignoreFile: '.prettierignore',
    exclude: () => `add the line \`${GUARD_FOLDER}/\` to .prettierignore`,
  },
  {
    name: 'Biome',
    files: /^biome\.jsonc?$/,
    exclude: (file) =>
      `add \`"!${GUARD_FOLDER}"\` to \`files.includes\` in ${file}, after \`"**"\``,
  },
  {
    name: 'dprint',
    files: /^\.?dprint\.jsonc?$/,
    exclude: (file) => `add \`"${GUARD_FOLDER}"\` to \`excludes\` in ${file}`,
  },
  {
    name: 'Oxfmt',
    files: /^\.oxfmtrc\.jsonc?$/,
    ignoreFile: '.prettierignore',
    exclude: (file) => `add \`"${GUARD_FOLDER}"\` to \`ignorePatterns\` in ${file}`,
  },
  {
    name: 'Deno',
    files: /^deno\.jsonc?$/,
    exclude: (file) => `add \`"${GUARD_FOLDER}"\` to \`exclude\` in ${file}`,
  },
];

/** How to keep each of the project's formatters out of our folder, when `changes` write to it. */
export function formatterNotes(workspace: Workspace, changes: FileChange[]): string[] {
  if (!changes.some(({ file, content }) => content && file.startsWith(`${GUARD_FOLDER}/`)))
    return [];
  const mentions = (file: string | undefined, text: RegExp, where = workspace): boolean => {
    const read = file === undefined ? undefined : where.text(file);
    return read?.status === 'read' && text.test(read.content);
  };

  return FORMATTERS.flatMap((formatter) => {
    const { name, files, dependency, ignoreFile } = formatter;
    const settings = workspace.names('').find((file) => files.test(file));
    const isUsed = settings ?? (dependency && mentions('package.json', dependency));
    if (!isUsed || [settings, ignoreFile].some((file) => mentions(file, WHOLE_FOLDER))) return [];
    const lead = `The files in ${GUARD_FOLDER}/ are checked byte for byte.`;
    if (mentions(ignoreFile, WHOLE_FOLDER, withChanges(workspace, changes))) {
      return `${lead} Keep the line that \`sync\` adds to ${ignoreFile}, which keeps ${name} out of them.`;
    }
    return `${lead} To keep ${name} out of them, ${formatter.exclude(settings ?? '')}.`;
  });
}
