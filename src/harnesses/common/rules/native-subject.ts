import { oneOrMore, type Value } from '../../../files/documents/value.js';
import { parsePathPattern, type PathPattern } from '../../../model/path-pattern.js';
import {
  countSequences,
  TOOL_NAMES,
  type PathKind,
  type Subject,
  type ToolName,
} from '../../../model/subject.js';

// A native rule has a subject only when a policy can say exactly the same. Whatever a harness and
// a policy might read differently, such as a quote or a bracket, is left without one.

/** Alternatives multiply, and each way to choose them is compared. */
const MAX_SEQUENCES = 256;

const PLAIN_WORD = /^[^\s*?|&;<>()`$"'\\#]+$/;
const PLAIN_NAME = /^[^[\]{}\\!$]+$/;

export function wordsSubject(words: string[][], exact: boolean): Subject | undefined {
  const isPlain = (choices: string[]): boolean =>
    choices.length > 0 && choices.every((word) => PLAIN_WORD.test(word));
  const setsVariable = words[0]?.some((program) => program.includes('='));
  if (words.length === 0 || setsVariable || !words.every(isPlain)) return undefined;
  return countSequences(words) > MAX_SEQUENCES ? undefined : { kind: 'command', words, exact };
}

export function commandSubject(command: string, exact: boolean): Subject | undefined {
  return wordsSubject(
    command.split(' ').map((word) => [word]),
    exact,
  );
}

/** For a pattern in which a closing ` *` stands for any further words. */
export function starredCommandSubject(pattern: string): Subject | undefined {
  const isPrefix = pattern.endsWith(' *');
  return commandSubject(isPrefix ? pattern.slice(0, -2) : pattern, !isPrefix);
}

/** For a pattern whose one `*` ends its last word, such as `git push --force*`. */
export function wildcardCommandSubject(pattern: string): Subject | undefined {
  const plain = /[^\s*]\*$/.test(pattern) ? commandSubject(pattern.slice(0, -1), false) : undefined;
  if (plain?.kind !== 'command') return undefined;
  return { ...plain, words: pattern.split(' ').map((word) => [word]) };
}

export function hostSubject(host: string): Subject | undefined {
  const isPlain = /^(?:\*|(?:\*\.)?[\w-]+(?:\.[\w-]+)*)$/.test(host);
  return isPlain ? { kind: 'fetch', hosts: [host.toLowerCase()] } : undefined;
}

/** `names` has a harness's own name for each built-in tool. */
export function builtInSubject(tool: string, names: Record<ToolName, string>): Subject | undefined {
  const name = TOOL_NAMES.find((portable) => names[portable] === tool);
  return name && { kind: 'tool', name };
}

/** For a glob from the project's root, or from `~/`, in which only `**` crosses folders. */
export function globSubject(kind: PathKind, glob: string): Subject | undefined {
  const isHome = glob.startsWith('~/');
  const segments = glob.slice(isHome ? 2 : 0).split('/');
  const isPlain = (name: string): boolean =>
    PLAIN_NAME.test(name) && name === name.trim() && !['.', '..', '~'].includes(name);
  if (!segments.every(isPlain)) return undefined;

  const wanted: PathPattern = { base: isHome ? 'home' : 'project', segments };
  const shortest = [glob.replace(/^\*\*\//, ''), glob].find((pattern) =>
    isSame(parsePathPattern(pattern), wanted),
  );
  return shortest === undefined ? undefined : { kind, patterns: [shortest] };
}

function isSame(left: PathPattern, right: PathPattern): boolean {
  return left.base === right.base && left.segments.join('/') === right.segments.join('/');
}

export function mcpSubject(server: string, tool: string): Subject<'mcp'> | undefined {
  const isName = (name: string): boolean => /^[^\s:()?]+$/.test(name);
  return isName(server) && isName(tool) ? { kind: 'mcp', server, tool } : undefined;
}

/** For `mcp__server__tool`, or `mcp__server` for all of its tools. */
export function underscoredMcpSubject(rule: string): Subject<'mcp'> | undefined {
  const [prefix, server = '', ...tool] = rule.split('__');
  if (prefix !== 'mcp') return undefined;
  return mcpSubject(server, tool.length > 0 ? tool.join('__') : '*');
}

/** `Tool(content)`, taken apart. A rule that names only a tool has no content. */
export interface Permission {
  tool: string;
  content?: string;
}

export function toolAndContent(rule: string): Permission {
  const open = rule.indexOf('(');
  if (open <= 0 || !rule.endsWith(')')) return { tool: rule };
  return { tool: rule.slice(0, open), content: rule.slice(open + 1, -1) };
}

/** The rules in a list, or in a text such as `Read, Bash(git log *) Grep`. */
export function rulesIn(value: Value | undefined): string[] {
  return oneOrMore(value).flatMap((text) => text.match(/(?:\([^)]*\)?|[^\s,("'[\]])+/g) ?? []);
}

/** `{a,b}` spelt out, for a harness that takes braces literally. Only the first pair is. */
export function withoutBraces(pattern: string): string[] | undefined {
  const braces = /\{([^{},]*,[^{}]*)\}/.exec(pattern);
  return braces?.[1]?.split(',', 8).map((choice) => pattern.replace(braces[0], () => choice));
}

export type PatternKind = 'command' | PathKind;

/** A pattern read loosely: where it is anchored, and any star at either end, are set aside. */
export function nearPattern(kind: PatternKind, pattern: string): Subject | undefined {
  if (kind !== 'command') {
    const path = pattern.replace(/^(?:\.?\/|\*\*?\/)+/, '').replace(/\/\*?$/, '/**');
    return { kind, patterns: [/^\*?$/.test(path) ? '**' : path] };
  }
  const words = pattern.replace(/^\*/, '').replace(/\*$/, '').trim();
  return words === '' ? { kind, words: [], exact: false } : commandSubject(words, false);
}
