import { writeFrontmatter } from '../../files/documents/frontmatter/write.js';
import type { Document, Problem } from '../../files/documents/model.js';
import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument, Unspliceable } from '../../files/documents/rewrite.js';
import type { Table } from '../../files/documents/value.js';
import { readDocument } from '../../files/workspace/document.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { SkillTools } from '../../model/skill.js';
import { readTools } from './tools-block.js';

const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n[^]*?(?:\n---|$)/;
const COMPILED_KEY = /(?<![\w-])(?:tools|tool_intent|allowed_tools)["']?[ \t]*:/;
const NATIVE_KEY = /^["']?(?:dis)?allowed-tools["']?[ \t]*:/m;

const NO_TOOLS: SkillTools = { portable: [], resolved: {} };

/** The top of a SKILL.md, from its opening fence. Empty when it has none. */
export function frontmatterOf(text: string): string {
  return FRONTMATTER.exec(text)?.[0] ?? '';
}

/**
 * What a SKILL.md says about tools. Agents forgive frontmatter that is not quite YAML, such as a
 * colon in a description, so that is refused only where a block has to be compiled from it.
 */
export function readSkillTools(
  workspace: Workspace,
  file: string,
  problems: Problem[],
): SkillTools {
  const text = workspace.text(file);
  if (text.status === 'refused') problems.push(text.problem);
  if (text.status !== 'read') return NO_TOOLS;

  const frontmatter = frontmatterOf(text.content);
  if (frontmatter === '' && hasStrandedTools(text.content)) {
    problems.push({
      at: { file },
      message:
        'What this file says about tools has no effect, because its frontmatter is not recognised.',
      repair:
        'Start the file with `---` on its very first line, and save it with LF or CRLF line ends.',
    });
  }
  // Most skills say nothing of tools, and the YAML library is slow to load.
  if (!mentionsTools(frontmatter)) return NO_TOOLS;

  const read = readDocument(workspace, file, 'frontmatter');
  if (read.status === 'read') {
    for (const { kind, path, position } of read.content.quirks) {
      if (kind !== 'duplicate-key' || !String(path?.[0]).endsWith('tools')) continue;
      const message = 'This key is written again below, which would silently replace it.';
      problems.push({ at: { file, position }, message, repair: 'Merge the two.' });
    }
    return readTools({ file, path: [], value: read.content.value, problems });
  }

  const statements = frontmatter.split(/\n(?=[^\s-]|---)/);
  if (read.status === 'refused' && statements.some((one) => one.search(COMPILED_KEY) === 0)) {
    problems.push(read.problem);
  }
  const native = statements.filter((statement) => NATIVE_KEY.test(statement));
  const { document } = parseDocument('frontmatter', ['---', ...native, '---'].join('\n'));
  return readTools({ file, path: [], value: document?.value, problems });
}

function mentionsTools(frontmatter: string): boolean {
  return COMPILED_KEY.test(frontmatter) || NATIVE_KEY.test(frontmatter);
}

/** Frontmatter below a blank line, or in a file whose lines end in a bare CR. */
function hasStrandedTools(text: string): boolean {
  return mentionsTools(frontmatterOf(text.trimStart().replace(/\r\n?/g, '\n')));
}

/** Frontmatter in flow style, or with anchors in the block, cannot be edited and is written anew. */
export function rewriteFrontmatter(document: Document, intended: Table): string {
  try {
    return rewriteDocument(document, intended);
  } catch (error) {
    if (!(error instanceof Unspliceable)) throw error;
    const body = document.text.slice(frontmatterOf(document.text).length).replace(/^.*\r?\n/, '');
    return writeFrontmatter('', undefined, intended) + body;
  }
}
