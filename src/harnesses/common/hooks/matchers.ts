import { distance } from 'fastest-levenshtein';
import { attempt } from '../../../lib/attempt.js';
import { expressionMatcher } from '../../../lib/matching/expressions.js';
import { listedNames } from '../../../lib/text/wording.js';
import type { RuleFault } from '../audit/model.js';
import { AS_A_RULE } from './reading.js';

// A name that checkrein does not know may be a newer tool's. So a matcher is faulted only for a name
// that evidently stands for a tool, and that the harness would not take for it.

/** What agents call their common tools, in lower case and without underscores. */
const USUAL_NAMES = {
  shell:
    'bash shell exec terminal runshellcommand execcommand shellcommand localshell runinterminal',
  read: 'read view readfile',
  edit: 'edit replace applypatch editfile strreplace replacestringinfile',
  write: 'write create writefile createfile',
  grep: 'grep grepsearch searchfilecontent',
  glob: 'glob',
  fetch: 'webfetch',
};

type Job = keyof typeof USUAL_NAMES;

/** How a harness compares a hook's `matcher` with the name of a tool. */
export interface ToolMatching {
  /** For each job, the names by which a matcher selects a tool that does it. */
  tools: Partial<Record<Job, string[]>>;
  mcpTool(server: string, tool: string): string;
  /** The matchers that select every tool. */
  all: string[];
  /** A matcher of this form is a list of whole names. Any other is a regular expression. */
  plain?: RegExp;
  /** An expression has to match the whole name. */
  isAnchored?: boolean;
}

/** A tool that a part of a matcher stands for. */
interface Meant {
  /** As the matcher should name it. */
  spelling: string;
  /** Names of which the matcher has to select one. */
  samples: string[];
}

const NEVER_RUNS = 'so the hook never runs';

export function matcherFault(
  matcher: string,
  matching: ToolMatching,
  servers: ReadonlySet<string>,
): RuleFault | undefined {
  if (matching.all.includes(matcher)) return undefined;
  if (/^\**$/.test(matcher)) {
    return {
      why: `it selects no tool, ${NEVER_RUNS}`,
      repair: 'Write `.*`, or leave `matcher` out.',
    };
  }

  const parts = AS_A_RULE.test(matcher) ? [matcher] : alternativesOf(matcher);
  const meanings = parts.map((part) => meaningOf(part, matching, servers));
  if (!isExpression(matcher)) {
    const mended = meanings.map((meant, at) => meant?.spelling ?? starred(parts[at] ?? ''));
    return {
      why: `it is no regular expression, ${NEVER_RUNS}`,
      repair: mended.length > 0 ? write(mended) : 'Correct the expression.',
    };
  }

  const selects = selector(matcher, matching);
  const idle = parts.filter((_, at) => meanings[at]?.samples.some(selects) === false);
  if (idle.length === 0) return undefined;
  const mended = parts.map((part, at) => (idle.includes(part) && meanings[at]?.spelling) || part);
  const hasArguments = idle.some((part) => part.includes('('));
  const cause = hasArguments
    ? "a matcher sees only the tool's name"
    : `${listedNames(idle, 'and')} ${idle.length > 1 ? 'select' : 'selects'} no tool`;
  return {
    why: `${cause}, ${idle.length === parts.length ? NEVER_RUNS : 'so the hook misses those calls'}`,
    repair: write(mended, hasArguments ? ', and test the call in the hook' : ''),
  };
}

function write(parts: string[], more = ''): string {
  return `Write \`${[...new Set(parts)].join('|')}\`${more}.`;
}

function starred(part: string): string {
  return part.replace(/(?<!\.)\*+/g, '.*');
}

/** Only compiled, never run: a pull request controls it. Some harnesses take a leading flag. */
function isExpression(matcher: string): boolean {
  return attempt(() => new RegExp(matcher.replace(/^\(\?[a-z]+\)/, ''))) !== undefined;
}

/** The names that a matcher lists. None when it is more than a list. */
function alternativesOf(matcher: string): string[] {
  const list = matcher.replace(/^\^?\((?:\?:)?([^()]*)\)\$?$/, '$1');
  const parts = list.match(/[^|,\s(]+(?:\([^()]*\))?|\(/g) ?? [];
  const isName = (part: string): boolean => /^\^?[\w.*:/-]+(?:\([^()]*\))?\$?$/.test(part);
  return parts.every(isName) ? parts.map((part) => part.replace(/^\^|\$$/g, '')) : [];
}

function selector(matcher: string, { plain, isAnchored }: ToolMatching): (name: string) => boolean {
  if (plain?.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    return (name) => names.includes(name);
  }
  // The usual matcher is a list of names, which spares loading the engine.
  const words = /^[\w|-]+$/.test(matcher) ? matcher.split('|') : undefined;
  if (words)
    return (name) => words.some((word) => (isAnchored ? name === word : name.includes(word)));
  return expressionMatcher(isAnchored ? `^(?:${matcher})$` : matcher);
}

function meaningOf(
  part: string,
  matching: ToolMatching,
  servers: ReadonlySet<string>,
): Meant | undefined {
  // Other brackets with nothing that a command or a path has are a group, as in `read(File)`.
  const name = AS_A_RULE.exec(part)?.[1] ?? part.replace(/\([^()]*[ :*./][^()]*\)$|[.:]?\*$/, '');
  return builtInMeaning(name, matching) ?? mcpMeaning(part, matching, servers);
}

function builtInMeaning(name: string, { tools }: ToolMatching): Meant | undefined {
  const own = Object.values(tools).flat();
  if (own.includes(name)) return { spelling: name, samples: [name] };

  const bare = name.toLowerCase().replaceAll('_', '');
  const isSlip = (known: string): boolean => name.length > 3 && distance(name, known) === 1;
  const job = (Object.keys(USUAL_NAMES) as Job[]).find(
    (one) => USUAL_NAMES[one].split(' ').includes(bare) || tools[one]?.some(isSlip),
  );
  const samples = job && tools[job];
  return samples?.[0] === undefined ? undefined : { spelling: samples[0], samples };
}

function mcpMeaning(
  part: string,
  matching: ToolMatching,
  servers: ReadonlySet<string>,
): Meant | undefined {
  const names = mcpNames(part, servers);
  if (!names) return undefined;
  const [server = '', tool = ''] = names.map((name) => starred(name) || '.*');
  const spelling = matching.mcpTool(server, tool);
  const candidates = server.includes('*') ? ['x', ...servers] : [server];
  const samples = candidates.map((one) => matching.mcpTool(one, tool).replaceAll('.*', 'x'));
  return { spelling, samples: [spelling.replaceAll('.*', 'x'), ...samples] };
}

/** The server and the tool, in any harness's spelling. Most can be taken apart only by the server. */
function mcpNames(part: string, servers: ReadonlySet<string>): string[] | undefined {
  if (part.includes('(')) return undefined;
  const [prefix, server = '', ...tool] = part.split('__');
  if (prefix === 'mcp' && part !== 'mcp') return [server, tool.join('__')];

  const rest = part.replace(/^mcp[_:]/i, '');
  if (rest !== part && /^\.?\*$/.test(rest)) return ['', ''];
  const [known] = [...servers]
    .filter((name) => rest.startsWith(name) && /^(?:$|[-_:/]|\.?\*$)/.test(rest.slice(name.length)))
    .sort((left, right) => right.length - left.length);
  if (known === undefined) return undefined;
  return [known, rest.slice(known.length).replace(/^[-_:/]+/, '')];
}
