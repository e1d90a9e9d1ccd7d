import { posix } from 'node:path';
import { parseDocument, splitBom } from '../../../files/documents/parse.js';
import { pairsOf, tableOf, valueAt, type Value } from '../../../files/documents/value.js';
import { rulesIn } from '../rules/native-subject.js';
import { permitsOf } from './calls.js';
import type { AccessContext, Calls, Permit, Powers, Role } from './model.js';
import type { Layer } from './settings.js';

/** Most skills state no power, and then the YAML parser need not be loaded. */
const STATES_POWERS = /^---\s[^]*?(?:tools|permission|hooks|servers|readonly)[^]*?\n---/i;

/** The skills, commands or sub-agents in these Markdown files, by what their frontmatter says. */
export function markdownRoles(
  context: AccessContext,
  kind: Role['kind'],
  pattern: string,
  powersOf: (frontmatter: Layer) => Partial<Powers>,
): Role[] {
  return context.find(pattern).map((file) => {
    const name = posix.basename(kind === 'skill' ? posix.dirname(file) : file, '.md');
    const [, text] = splitBom(context.text(file) ?? '');
    if (!STATES_POWERS.test(text)) return { kind, name, file };
    const value = context.read(file, 'frontmatter') ?? keyByKey(text);
    return { kind, name, file, ...powersOf({ value, at: { file, path: [] } }) };
  });
}

/** Agents read past a line that is no YAML, such as a description with a colon in it. */
function keyByKey(text: string): Value {
  const block = text.split(/^---[ \t]*\r?$/m)[1] ?? '';
  return tableOf(
    block.split(/\n(?=\w)/).flatMap((entry): [string, Value][] => {
      const { document } = parseDocument('frontmatter', `---\n${entry}\n---\n`);
      const [, key, rest = ''] = /^([\w-]+):(.*)/s.exec(entry) ?? [];
      if (document) return pairsOf(document.value);
      return key === undefined ? [] : [[key, rest.trim().replace(/^\[|\]$/g, '')]];
    }),
  );
}

export function frontmatterPermits(
  { value, at: { file } }: Layer,
  key: string,
  effect: Permit['effect'],
  callsOf: (rule: string) => Calls[],
): Permit[] {
  return rulesIn(valueAt(value, [key])).flatMap((spelling) =>
    permitsOf({ effect, spelling, at: { file, path: [key] } }, callsOf(spelling)),
  );
}

/** The rules that follow a flag or a key of a workflow's step, quoted, in a list or bare. */
export function rulesAfter(name: RegExp, settings: string): string[] {
  const rules = String.raw`["']?[\s=:]+(\[[^\]]*\]|(?:\([^)]*\)|(?!\s-|\n\S+=)[^(])*)`;
  const found = settings.matchAll(new RegExp(`(?:${name.source})${rules}`, 'g'));
  return [...found].flatMap(([, list]) => rulesIn(list));
}
