import { posix } from 'node:path';
import { ignoreGlob } from '../../../lib/matching/ignore-list.js';
import type { Subject } from '../../../model/subject.js';
import type { HarnessFiles } from '../../config-file.js';
import { ignoreLines } from '../rules/ignore-file.js';
import type { NativeRule } from '../rules/reading.js';
import { EVERY, type CallKind, type Calls, type Permit } from './model.js';

export function commandCalls(pattern = EVERY): Calls {
  const plain = pattern
    .replace(/:\*$/, ' *')
    .replace(/\s+/g, ' ')
    .replace(/\*+/g, '*')
    .replace(/(?<=^| )\*(?: \*)+$/, '*')
    .trim();
  return { kind: 'command', pattern: plain || EVERY };
}

/** For a command that any further words may follow. */
export function prefixCalls(prefix: string): Calls {
  return commandCalls(prefix.endsWith('*') ? prefix : `${prefix} *`);
}

/** `glob` starts at the project, `~` or `/`. Without one, it is every file of the machine. */
export function pathCalls(kind: CallKind, glob?: string): Calls {
  if (glob === undefined) return { kind, pattern: EVERY };
  const path = posix.normalize(glob.replace(/^\$\{?HOME\}?/, '~'));
  const named = path.replace(/(?:\/\*{0,2})+$/, '');
  if (named === '') return { kind, pattern: '/' };
  return { kind, pattern: named === '.' || named === '*' ? '**' : named };
}

export function fetchCalls(host = EVERY): Calls {
  const named = host.replace(/^domain:/, '').replace(/^[\w*]+:\/\//, '');
  return { kind: 'fetch', pattern: named.replace(/\/.*/s, '').replace(/\*+/g, '*') || EVERY };
}

export function mcpCalls(server: string, tool = EVERY): Calls {
  const isEvery = server === EVERY && tool === EVERY;
  return { kind: 'mcp', pattern: isEvery ? EVERY : `${server}:${tool}` };
}

/** For `mcp__server__tool`, or `mcp__server` for all of its tools. */
export function underscoredMcpCalls(name: string): Calls | undefined {
  const [prefix, server, ...tool] = name.split('__');
  return prefix === 'mcp' && server ? mcpCalls(server, tool.join('__') || EVERY) : undefined;
}

/** For `server_tool`, which only the names of the project's servers take apart for certain. */
export function joinedMcpCalls(name: string, servers: string[]): Calls {
  const leads = (one: string): boolean => name[one.length] === '_' && name.startsWith(one);
  const server = servers.find(leads) ?? name.replace(/_.*/s, '');
  return mcpCalls(server, name.slice(server.length + 1) || EVERY);
}

export function toolCalls(tool: string, content = EVERY): Calls {
  return { kind: 'tool', pattern: content === EVERY ? `${tool} *` : `${tool} ${content}` };
}

export function permitsOf(rule: Omit<Permit, keyof Calls>, calls: Calls[]): Permit[] {
  const { effect, rank, spelling, at } = rule;
  return calls.map(({ kind, pattern, via }) => ({
    kind,
    pattern,
    via,
    effect,
    rank,
    spelling,
    at,
  }));
}

/** A deny or an ask that can never match is no limit, so nothing is lost with it. */
export function isLive({ effect, sense }: NativeRule): boolean {
  const fault = effect === 'allow' ? undefined : sense().fault;
  return !fault || fault.harmless === true;
}

/** Those of the rules that name tools of an MCP server. */
export function mcpPermits(rules: NativeRule[]): Permit[] {
  const callsOf = (subject?: Subject): Calls[] =>
    subject?.kind === 'mcp' ? [mcpCalls(subject.server, subject.tool)] : [];
  return rules.flatMap((rule) => permitsOf(rule, callsOf(rule.sense().subject)));
}

export function ignorePermits(files: HarnessFiles, file: string): Permit[] {
  return ignoreLines(files, file).map(({ pattern, index }) => ({
    ...pathCalls('read', ignoreGlob(pattern)),
    effect: pattern.startsWith('!') ? 'unruled' : 'deny',
    rank: index,
    spelling: pattern,
    at: { file, path: [index] },
  }));
}

const MOST_ALTERNATIVES = 64;

/**
 * The commands that a regular expression is about. What a pattern cannot say exactly is taken
 * widely for an allow. For a limit it stays an expression, which only its equal replaces.
 */
export function expressionCalls(source: string, effect: Permit['effect']): Calls[] {
  const texts = alternativesOf(source.replace(/\((?:\?:)?(?:\\s| )(?:\.\*)?(?:\|\$)?\)\??/g, ' '));
  const patterns = texts.map((text) =>
    text
      .replace(/^\^|^\\b/, '')
      .replace(/\\s[+*]?| \+|\\b/g, ' ')
      .replace(/(?<!\\)\.[*+]/g, '\0')
      .replace(/^(?!.*\$$).*$/s, '$&\0')
      .replace(/\$$/, ''),
  );
  const special = /\\[A-Za-z].*|(?<!\\)[[({|].*|.(?<!\\)[?*+].*/s;
  if (effect !== 'allow' && patterns.some((pattern) => special.test(pattern))) {
    return [{ kind: 'command', pattern: `/${source}/` }];
  }
  return patterns.map((pattern) =>
    commandCalls(pattern.replace(special, '\0').replace(/\\(.)/g, '$1').replaceAll('\0', '*')),
  );
}

function alternativesOf(source: string): string[] {
  const texts = [source];
  for (let at = 0; at < texts.length && texts.length < MOST_ALTERNATIVES;) {
    const text = texts[at] ?? '';
    const group = /(?<!\\)\((?:\?:)?(?!\?)([^()]*)\)(?![*+{])(\??)/.exec(text);
    if (!group) {
      at++;
      continue;
    }
    const choices = [...(group[1] ?? '').split('|'), ...(group[2] ? [''] : [])];
    texts.splice(at, 1, ...choices.map((choice) => text.replace(group[0], () => choice)));
  }
  return texts.flatMap((text) => (text.includes('(') ? text : text.split(/(?<!\\)\|/)));
}
