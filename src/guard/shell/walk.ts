import {
  forEachChild,
  parse,
  type AndOr,
  type Assignment,
  type Command,
  type ParsedScript,
  type Pipeline,
  type SyntaxNode,
  type Word,
} from 'unbash';
import type { Action, Site } from '../../model/meaning/actions.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import type { ShellDialect } from '../model.js';
import { Unjudgeable } from '../unjudgeable.js';
import { inBranch, withEachOutcome } from './branches.js';
import { redirected } from './redirections.js';
import { runProgram, type Interpreter } from './run.js';
import { nested, openScope, spend, subshell, variable, type ShellState } from './scope.js';
import { passesOn, recordEchoed } from './shown.js';
import { joined, watchSources } from './sources.js';
import { fromPowerShell, withWindowsPaths } from './windows.js';
import { expandText, expandWord, type Expansion } from './words.js';

/** All that a script would run, read and write, were every branch of it taken. */
export function actionsOfScript(script: string, dialect: ShellDialect, site: Site): Action[] {
  const source = dialect === 'powershell' ? fromPowerShell(script) : script;
  const tree = parse(source);
  const [error] = tree.errors ?? [];
  if (error && dialect === 'posix') {
    throw new Unjudgeable('it is not valid Bash; check its quotes and brackets');
  }

  const scope = openScope(site);
  walk(tree, { ...subshell(scope), source }, UNKNOWN);
  const respelt = withWindowsPaths(source);
  if (respelt !== source) walk(parse(respelt), { ...scope, source: respelt }, UNKNOWN);
  return [...scope.trace.actions.values()];
}

const interpret: Interpreter = (script, scope, stdin) => {
  spend(scope, script.length / 16);
  return walk(parse(script), scope, stdin);
};

/** Follows a piece of script, and gives what it would print. */
function walk(node: SyntaxNode, scope: ShellState, stdin: string): string {
  spend(scope, 1 + stdin.length / 256);
  switch (node.type) {
    case 'Command':
      return withEachOutcome(node, scope, (outcome) => walkCommand(node, outcome, stdin));
    case 'Statement':
      return walk(node.command, node.background ? subshell(scope) : scope, stdin);
    case 'Subshell':
      return walk(node.body, subshell(scope), stdin);
    case 'Pipeline':
      // To native rules, `time` is a wrapper like any other.
      if (node.prefixes.length === 0) return walkPipeline(node, scope, stdin);
      return nested(scope, () => walkPipeline(node, scope, stdin));
    case 'Coproc':
      return nested(scope, () => walk(node.body, subshell(scope), UNKNOWN));
    case 'Redirected':
      return redirected(node.redirects, expansionIn(scope), stdin, (input) =>
        walk(node.command, scope, input),
      );
    case 'AndOr':
      return walkChain(node, scope, stdin);
    case 'If':
    case 'Case': {
      const start = scope.cwd;
      const output = walkChildren(node, scope, stdin, inBranch);
      // A branch into a folder that does not exist, as after `[ -d x ]`, was not the one taken.
      if (!isFolder(scope, scope.cwd)) scope.cwd = start;
      return output;
    }
    case 'For':
    case 'Select':
      return walkLoop(node.name.value, node.wordlist, node.body, scope);
    case 'While':
      // `… | while read name` goes round once for each line.
      return [...new Set(stdin.trimEnd().split('\n'))]
        .map((line) => walkChildren(node, scope, line))
        .join('');
    case 'Function':
      walkFunction(node.body, [UNKNOWN], { ...subshell(scope), isShown: false }, UNKNOWN);
      scope.functions.set(node.name.value, node.body);
      return '';
    case 'Word':
      expandText(node, expansionIn(scope));
      return '';
    default:
      return walkChildren(node, scope, stdin);
  }
}

function walkPipeline({ commands }: Pipeline, scope: ShellState, stdin: string): string {
  let { piped } = scope;
  const lastUser = commands.findLastIndex((command) => !passesOn(command));
  return commands.reduce((input, command, at) => {
    if (commands.length === 1) return walk(command, scope, input);
    const sources = watchSources(scope);
    const isShown = scope.isShown && at >= lastUser;
    const output = walk(command, { ...subshell(scope), piped, isShown }, input);
    piped = joined(piped, sources());
    return output;
  }, stdin);
}

/** In `cd a || cd b`, the second counts only if `a` is missing, and then starts where the first did. */
function walkChain({ commands, operators }: AndOr, scope: ShellState, stdin: string): string {
  const start = scope.cwd;
  const outputs = commands.map((command, at) => {
    if (at === 0) return walk(command, scope, stdin);
    // What follows `&&` goes on from what came before it, so only the last part may be left out.
    if (operators[at - 1] === '&&' && operators[at] === '&&') return walk(command, scope, stdin);
    if (operators[at - 1] === '&&') return inBranch(scope, () => walk(command, scope, stdin));
    const reached = scope.cwd;
    const hasMoved = reached !== start && isFolder(scope, reached);
    if (!hasMoved) scope.cwd = start;
    const output = inBranch(scope, () => walk(command, scope, stdin));
    if (hasMoved || scope.cwd === start) scope.cwd = reached;
    return output;
  });
  return outputs.join('');
}

function isFolder({ trace }: ShellState, path: string): boolean {
  return trace.site.files.kind(path) === 'folder';
}

function walkChildren(
  node: SyntaxNode,
  scope: ShellState,
  stdin: string,
  around = (_: ShellState, run: () => string): string => run(),
): string {
  let output = '';
  forEachChild(node, (child) => {
    output += around(scope, () => walk(child, scope, stdin));
  });
  return output;
}

function walkLoop(
  name: string,
  list: readonly Word[] | undefined,
  body: SyntaxNode,
  scope: ShellState,
): string {
  const values =
    list?.flatMap((word) => expandWord(word, expansionIn(scope))) ?? variable(scope, '@');
  return [...new Set(values?.length ? values : [UNKNOWN])]
    .map((value) => {
      scope.variables.set(name, [value]);
      scope.alternatives.delete(name);
      return walk(body, scope, UNKNOWN);
    })
    .join('');
}

function walkFunction(body: SyntaxNode, args: string[], scope: ShellState, stdin: string): string {
  const outer = variable(scope, '@') ?? [UNKNOWN];
  scope.variables.set('@', args);
  const output = nested(scope, () => walk(body, scope, stdin));
  scope.variables.set('@', outer);
  return output;
}

function walkCommand(command: Command, scope: ShellState, piped: string): string {
  const substitutions = watchSources(scope);
  const words = [...(command.name ? [command.name] : []), ...command.args].flatMap((word) => {
    if (word.type === 'Word') return expandWord(word, expansionIn(scope));
    return [`${word.name}=${assign(word, scope).join(' ')}`];
  });

  // Assignments before a command are for that command alone.
  const { variables, alternatives, exported, substituted } = scope;
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const own = joined(substituted, substitutions());
  if (words.length > 0 && assignments.length > 0) {
    const inner = subshell(scope);
    for (const { name } of assignments) inner.exported.add(name);
    Object.assign(scope, inner);
  }
  for (const assignment of assignments) assign(assignment, scope);
  scope.substituted = own;

  const typed = scope.source?.slice(command.pos, command.end);
  const output = redirected(command.redirects, expansionIn(scope), piped, (stdin) => {
    recordEchoed(command, scope);
    return words.length > 0 ? call(words, scope, stdin, typed) : '';
  });
  Object.assign(scope, { variables, alternatives, exported, substituted });
  return output;
}

function call(
  words: string[],
  scope: ShellState,
  stdin: string,
  typed: string | undefined,
): string {
  const [name = '', ...args] = words;
  const body = scope.functions.get(name);
  if (!body) return runProgram(words, { scope, stdin, interpret }, typed);

  // A function that calls itself is followed once.
  scope.functions.delete(name);
  const output = walkFunction(body, args, scope, stdin);
  scope.functions.set(name, body);
  return output;
}

function assign({ name, value, append, index }: Assignment, scope: ShellState): string[] {
  const expansion = expansionIn(scope);
  const sources = watchSources(scope);
  if (index) expandText(index, expansion);
  const before = append ? (variable(scope, name) ?? [UNKNOWN]) : [];
  const values =
    value.type === 'Word'
      ? [before.join(' ') + expandText(value, expansion)]
      : before.concat(value.elements.flatMap((word) => expandWord(word, expansion)));
  spend(scope, values.length / 8);
  scope.variables.set(name, values);
  scope.alternatives.delete(name);
  scope.trace.origins.set(`$${name}`, sources());
  return values;
}

function expansionIn(scope: ShellState): Expansion {
  const capture = (script: ParsedScript): string => {
    const source = scope.source && (script.source ?? scope.source);
    // `$(< file)` prints the file although it runs nothing.
    return walk(script, { ...subshell(scope), source, isShown: false }, UNKNOWN) || UNKNOWN;
  };
  return { scope, capture };
}
