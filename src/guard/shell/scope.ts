import type { SyntaxNode } from 'unbash';
import { locate, resolvePath, segmentsBelow } from '../../lib/portable-path.js';
import type { Action, FileAction, Site } from '../../model/meaning/actions.js';
import { isKnown, UNKNOWN } from '../../model/programs/arguments.js';
import { TOO_LARGE, Unjudgeable } from '../unjudgeable.js';

/** Some harnesses let a call through when its hook times out, so the work has a limit. */
const MAX_WORK = 400_000;
const MAX_DEPTH = 32;

/** What a whole script has done so far. */
interface Trace {
  site: Site;
  actions: Map<string, Action>;
  /** The symbolic links that the script itself makes, with their targets. */
  links: Map<string, string>;
  /** What the script has put in a file, or behind the path of a process substitution. */
  contents: Map<string, string>;
  /** Each program that has run, and again whenever its output is taken from a variable or a file. */
  outputs: string[][];
  /** The programs whose output a file holds, or with a leading `$` a variable. */
  origins: Map<string, Sources>;
  /** By the first name that `folder/*` came to: that folder, and all of the names. */
  wholeFolders: Map<string, { folder: string; names: string[] }>;
  work: number;
}

/** The words of the programs that some text comes from. */
export type Sources = string[][];

/** The state of one shell, as far as it can be told without running anything. */
export interface ShellState {
  trace: Trace;
  cwd: string;
  /** The working folder could not be told, so `cwd` only stands in for it. */
  isLost: boolean;
  /** The folders that `popd` returns to. */
  stack: string[];
  /** A plain variable is a list of one. `@` holds the parameters. */
  variables: Map<string, string[]>;
  /** The values that a variable has instead, had an earlier branch gone the other way. */
  alternatives: Map<string, string[][]>;
  /** The variables that the script has set for the programs that it starts. */
  exported: Set<string>;
  /** Where standard input comes from, and where the substitutions in the current command do. */
  piped: Sources;
  substituted: Sources;
  /** Standard output reaches the agent, and no other program or file. */
  isShown: boolean;
  functions: Map<string, SyntaxNode>;
  aliases: Map<string, string>;
  /** The text of the script that the agent wrote. Absent behind a wrapper. */
  source?: string;
  /** It runs on another machine or in a container, where the project's paths mean nothing. */
  remote: boolean;
  depth: number;
}

export function openScope(site: Site): ShellState {
  return {
    trace: {
      site,
      actions: new Map(),
      links: new Map(),
      contents: new Map(),
      outputs: [],
      origins: new Map(),
      wholeFolders: new Map(),
      work: 0,
    },
    cwd: site.cwd,
    isLost: false,
    stack: [],
    variables: new Map([
      ['HOME', [site.home]],
      ['USERPROFILE', [site.home]],
      ...['TMPDIR', 'TEMP', 'TMP'].map((name): [string, string[]] => [name, [site.temp ?? '/tmp']]),
    ]),
    alternatives: new Map(),
    exported: new Set(),
    piped: [],
    substituted: [],
    isShown: true,
    functions: new Map(),
    aliases: new Map(),
    remote: false,
    depth: 0,
  };
}

/** A child process: what it changes is lost when it ends. */
export function subshell(scope: ShellState): ShellState {
  const { stack, variables, alternatives, exported, functions, aliases } = scope;
  spend(scope, stack.length + variables.size + functions.size + aliases.size);
  return {
    ...scope,
    stack: [...stack],
    variables: new Map(variables),
    alternatives: new Map(alternatives),
    exported: new Set(exported),
    functions: new Map(functions),
    aliases: new Map(aliases),
  };
}

/** Runs something one level further in: behind a wrapper, or inside a function. */
export function nested<T>(scope: ShellState, run: () => T): T {
  if (scope.depth >= MAX_DEPTH) throw new Unjudgeable('its commands are nested too deeply');
  const { source } = scope;
  scope.depth++;
  scope.source = undefined;
  const result = run();
  scope.depth--;
  scope.source = source;
  return result;
}

export function spend({ trace }: ShellState, work: number): void {
  trace.work += work;
  if (trace.work > MAX_WORK) throw new Unjudgeable(TOO_LARGE);
}

export function record({ trace }: ShellState, action: Action): void {
  // One with sources or input can be large, and is seldom met twice.
  const isPlain = action.kind !== 'run' || !(action.fedBy ?? action.input ?? action.variables);
  trace.actions.set(isPlain ? JSON.stringify(action) : String(trace.actions.size), action);
}

/** Records an access to a path as a command names it. `-` is a standard stream. */
export function recordAccess(scope: ShellState, named: FileAction): void {
  const access = isKnown(named.path) ? named : inKnownFolder(named);
  if (scope.remote || access.path === '' || access.path === '-') return;
  const path = locate(scope.cwd, access.path);
  // Following its links looks at each folder on the way, by that folder's whole path.
  const depth = path.split('/').length;
  spend(scope, 4 + scope.trace.links.size + depth * (0.5 + path.length / 256));
  const guessed = (scope.isLost && path !== access.path) || undefined;
  record(scope, { ...access, path, guessed });
  if (access.keepsLink) return;

  for (const [link, target] of scope.trace.links) {
    const below = segmentsBelow(link, resolvePath('/', path));
    if (below) record(scope, { ...access, path: [target, ...below].join('/') });
  }
}

/** Whatever `secrets/$NAME` turns out to be, it is among the contents of `secrets`. */
function inKnownFolder({ kind, path, deletes, keepsUsable }: FileAction): FileAction {
  const folderEnd = path.lastIndexOf('/', path.indexOf(UNKNOWN));
  const folder = path.slice(0, folderEnd + 1);
  return { kind, path: folder, reach: 'contents', deletes: deletes && 'part', keepsUsable };
}

export function contentOf(scope: ShellState, path: string): string | undefined {
  return scope.trace.contents.get(resolvePath(scope.cwd, path));
}

/** A folder that cannot be told counts as the one that the call started in. */
export function changeFolder(scope: ShellState, folder: string): void {
  spend(scope, scope.cwd.length / 16);
  scope.variables.set('OLDPWD', [scope.cwd]);
  scope.isLost = !isKnown(folder) || (scope.isLost && !folder.startsWith('/'));
  scope.cwd = isKnown(folder) ? resolvePath(scope.cwd, folder) : scope.trace.site.cwd;
}

export function variable(scope: ShellState, name: string): string[] | undefined {
  if (name === 'PWD') return [scope.cwd];
  for (const source of scope.trace.origins.get(`$${name}`) ?? []) scope.trace.outputs.push(source);
  if (!/^[1-9]\d*$/.test(name)) return scope.variables.get(name === '*' ? '@' : name);
  return scope.variables.get('@')?.slice(Number(name) - 1, Number(name));
}
