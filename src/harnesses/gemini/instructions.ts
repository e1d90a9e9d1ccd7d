import { oneOrMore, valueAt } from '../../files/documents/value.js';
import { AGENTS_MD, bringsAgentsFile, type InstructionsFault } from '../common/instructions.js';
import { SETTINGS } from './files.js';

const KEY = ['context', 'fileName'];
const OWN_FILE = 'GEMINI.md';

export const instructions: InstructionsFault = (workspace, files) => {
  const setting = valueAt(files.value(SETTINGS), KEY);
  const named = oneOrMore(setting);
  if (bringsAgentsFile(workspace, named.length > 0 ? named : [OWN_FILE], importsOf))
    return undefined;

  return {
    at: setting === undefined ? { file: AGENTS_MD } : { file: SETTINGS, path: KEY },
    message: `Gemini CLI does not read ${AGENTS_MD}, because \`context.fileName\` does not name it.`,
    repair: `Set \`context.fileName\` to \`${JSON.stringify([AGENTS_MD, ...(named.length > 0 ? named : [OWN_FILE])])}\` in ${SETTINGS}.`,
  };
};

/** Punctuation after a path counts as part of it. */
function importsOf(prose: string): string[] {
  return prose.match(/(?<=(?:^|\s)@)\S+/g) ?? [];
}
