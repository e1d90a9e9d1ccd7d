import { rememberedFor } from '../../lib/collections/remembered.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import {
  byKind,
  type PathKind,
  type PerKind,
  type Subject,
  type ToolName,
} from '../../model/subject.js';
import type { CompileContext } from '../common/rules/dialect.js';
import { spanningStar } from '../common/rules/modifiers.js';
import { commandTexts, isEveryHost, serverNames } from '../common/rules/support.js';
import { matches, normalisePattern } from './patterns.js';
import type { PermissionKey } from './ruleset.js';

/** Built-in permissions whose names look like `<server>_<tool>`. */
export const BUILT_IN = ['external_directory', 'doom_loop', 'plan_enter', 'plan_exit'];

export const BUILT_IN_TOOLS: Record<ToolName, string> = {
  web_search: 'websearch',
  web_fetch: 'webfetch',
  subagent: 'task',
};

/** Each `**` doubles a pattern. Past this many, one looser pattern stands for them all. */
const MAX_GLOBSTARS = 3;

export function mcpName(name: string): string {
  return name.replace(/[^\w*-]/g, '_');
}

/** Prepares to give the keys that a subject takes. */
export function keySpeller(context: CompileContext): (subject: Subject) => PermissionKey[] {
  const pathKeys = ({ kind, patterns }: Subject<PathKind>): PermissionKey[] => {
    const spelt = patterns.flatMap((pattern) => pathPatterns(pattern, context.prefix));
    return [...new Set(spelt)].map((pattern) => ({ tool: kind, pattern }));
  };
  const keys: PerKind<PermissionKey[]> = {
    command: (subject) =>
      (spanningStar(subject) ? [] : commandTexts(subject)).map((command) => ({
        tool: 'bash',
        pattern: normalisePattern(
          subject.exact || command.endsWith('*') ? command : `${command} *`,
        ),
      })),
    read: pathKeys,
    edit: pathKeys,
    fetch: (subject) =>
      isEveryHost(subject) ? [{ tool: BUILT_IN_TOOLS.web_fetch, pattern: '*' }] : [],
    tool: ({ name }) => [{ tool: BUILT_IN_TOOLS[name], pattern: '*' }],
    mcp(subject) {
      const names = spellsOutServers(subject)
        ? serverNames(subject.server, context)
        : [subject.server];
      return names.map((server) => ({ tool: mcpKey(server, subject.tool), pattern: '*' }));
    },
  };
  return rememberedFor((subject: Subject) => byKind(keys, subject));
}

/** Whether a pattern over servers would also catch one of OpenCode's own permissions. */
export function spellsOutServers({ server, tool }: Subject<'mcp'>): boolean {
  return server.includes('*') && BUILT_IN.some((name) => matches(mcpKey(server, tool), name));
}

function mcpKey(server: string, tool: string): string {
  return normalisePattern(`${mcpName(server)}_${mcpName(tool)}`);
}

/** OpenCode compares a pattern with the path from the git root, so home lies behind `../`. */
function pathPatterns(pattern: string, prefix: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  const fromRoot = base === 'home' ? ['..', '**', ...segments] : segments;
  // A closing `*` crosses folders, so it takes in their contents by itself.
  const forms = fromRoot.at(-1)?.endsWith('*') ? [fromRoot] : withContents(fromRoot);
  return forms
    .flatMap(withoutGlobstars)
    .map((path) => normalisePattern(base === 'home' ? path : prefix + path));
}

/** `**` may stand for no folder at all, which takes a pattern of its own here. */
function withoutGlobstars(segments: string[]): string[] {
  const folders = segments.slice(0, -1);
  const isSimple = folders.filter((name) => name === '**').length <= MAX_GLOBSTARS;
  const starts = folders.reduce(
    (paths, name) => {
      if (name !== '**') return paths.map((path) => `${path}${name}/`);
      return paths.flatMap((path) => (isSimple ? [path, `${path}*/`] : [`${path}*`]));
    },
    [''],
  );
  return starts.map((start) => start + segments.slice(-1).join(''));
}
