import { namesIn, rowOf, type Names, type NameTable } from '../lib/collections/name-table.js';
import type { McpCall } from '../model/meaning/actions.js';
import { withPlainPunctuation } from '../model/meaning/matcher.js';
import { rulesOfKind } from '../model/rule.js';
import type { ToolName } from '../model/subject.js';
import type { Payload } from './adapter.js';
import type { Call, Rulebook, ShellDialect } from './model.js';
import { filesOfAgentPatch } from './patches.js';
import { Unjudgeable } from './unjudgeable.js';

/** Turns the arguments of one of a harness's tools into calls. */
export type ToolReader = (input: unknown) => Call[];

/** What harnesses with a single shell tool run it in. */
export const SYSTEM_SHELL: ShellDialect = process.platform === 'win32' ? 'powershell' : 'posix';

export function isPayload(value: unknown): value is Payload {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The first of these fields that holds any text. */
export function optionalText(input: unknown, keys: Names): string | undefined {
  const values = namesIn(keys).map((key) => (isPayload(input) ? input[key] : undefined));
  return values.find((value): value is string => typeof value === 'string' && value !== '');
}

export function requiredText(input: unknown, keys: Names): string {
  const text = optionalText(input, keys);
  if (text === undefined) throw new Unjudgeable(`it has no \`${namesIn(keys)[0]}\``);
  return text;
}

export function shellTool(dialect: ShellDialect, folderKeys = ''): ToolReader {
  return (input) => [
    {
      kind: 'command',
      script: requiredText(input, 'command'),
      dialect,
      folder: optionalText(input, folderKeys),
    },
  ];
}

export function fileTool(kind: 'read' | 'edit', keys: Names): ToolReader {
  return (input) => [{ kind, path: requiredText(input, keys) }];
}

/**
 * Each of `keys` may hold a root or a list of them. With none, it searches the working folder.
 * `filterKeys` may hold a pattern for the names of the files whose contents it shows.
 */
export function searchTool(keys: Names, filterKeys = ''): ToolReader {
  return (input) => {
    if (!isPayload(input)) throw new Unjudgeable('it has no arguments');
    const roots = namesIn(keys)
      .flatMap((key) => input[key])
      .filter((root) => typeof root === 'string');
    const filter = optionalText(input, filterKeys);
    return (roots.length > 0 ? roots : ['.']).map((path) => ({ kind: 'search', path, filter }));
  };
}

/** One of `keys` holds an address, or a request in words that names some. */
export function fetchTool(keys: Names): ToolReader {
  return (input) => {
    const text = requiredText(input, keys).trim();
    const addresses = text.match(/[a-z][a-z\d+.-]{0,30}:\/\/[^\s<>"']+/gi) ?? [text];
    return addresses.map((url) => ({ kind: 'fetch', url: url.replace(/[),;!]{1,8}$/, '') }));
  };
}

export function builtInTool(name: ToolName): ToolReader {
  return () => [{ kind: 'tool', name }];
}

/** The patch is the whole input, or one of these fields. */
export function patchTool(keys: Names): ToolReader {
  return (input) => {
    const patch = typeof input === 'string' ? input : requiredText(input, keys);
    return filesOfAgentPatch(patch).map((path) => ({ kind: 'edit', path }));
  };
}

/** The calls of a tool, in a harness that names those of a server `mcp__server__tool`. */
export function callsOfTool(
  payload: Payload,
  tools: NameTable<ToolReader>,
  rulebook: Rulebook,
): Call[] {
  const tool = requiredText(payload, 'tool_name');
  if (tool.startsWith('mcp__')) return splitToolName(tool.slice('mcp__'.length), '__', rulebook);
  return rowOf(tools, tool)?.(payload.tool_input) ?? [];
}

/** The answer format that Claude Code introduced and others took over. */
export function hookSpecificOutput(decision: string, message: string): Payload {
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: decision,
      permissionDecisionReason: message,
    },
  };
}

/**
 * The ways to read a name such as `github_delete_repo`, in which nothing marks the end of the
 * server's name. Servers that the policy names settle it; failing that, every reading counts.
 */
export function splitToolName(name: string, separator: string, rulebook: Rulebook): McpCall[] {
  const readings: McpCall[] = [];
  for (let at = name.indexOf(separator, 1); at > 0; at = name.indexOf(separator, at + 1)) {
    const [server, tool] = [name.slice(0, at), name.slice(at + separator.length)];
    readings.push({ kind: 'mcp', server, tool, respelt: true });
  }

  const among = (names: string[]): ((call: McpCall) => boolean) => {
    const plainNames = new Set(names.map(withPlainPunctuation));
    return ({ server }) => plainNames.has(withPlainPunctuation(server));
  };
  const declared = readings.findLastIndex(among(rulebook.servers));
  if (declared < 0) return readings;

  const isRuled = among(rulesOfKind(rulebook.rules, 'mcp').map(({ subject }) => subject.server));
  return readings.filter((call, at) => at === declared || (at > declared && isRuled(call)));
}
