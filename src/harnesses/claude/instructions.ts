import { posix } from 'node:path';
import {
  AGENTS_MD,
  bringsAgentsFile,
  textOf,
  type InstructionsFault,
} from '../common/instructions.js';

const OWN_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

/** Claude Code falls back on AGENTS.md only when it has no instructions of its own. */
export const instructions: InstructionsFault = (workspace) => {
  const present = OWN_FILES.filter((file) => textOf(workspace, file) !== '');
  const [file] = present;
  if (!file || bringsAgentsFile(workspace, present, importsOf)) return undefined;

  return {
    at: { file },
    message: `Claude Code reads this file in place of ${AGENTS_MD}.`,
    repair: `Add a line with \`@${posix.relative(posix.dirname(file), AGENTS_MD)}\` to it, which imports that file.`,
  };
};

function importsOf(prose: string): string[] {
  const uncommented = prose.replace(/<!--[^]*?(?:-->|$)/g, ' ');
  const paths = uncommented.match(/(?<=(?:^|[\s*[])@)[^\s#*\]]+/g) ?? [];
  return paths.map((path) => path.replace(/[.,;:!?)]$/, ''));
}
