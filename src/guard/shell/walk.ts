import { forEachChild, parse } from 'unbash';
import type {
  Assignment,
  Command,
  ParsedScript,
  Pipeline,
  Redirection,
  SyntaxNode,
  Word,
} from 'unbash';
import type { Action, ShellDialect, Site } from '../model.js';
import { Unjudgeable } from '../unjudgeable.js';
import { runProgram, type Interpreter } from './run.js';
import { nested, openScope, recordAccess, spend, subshell, variable, type Scope } from './scope.js';
import { UNKNOWN } from './unknown.js';
import { fromPowerShell, withWindowsPaths } from './windows.js';
import { expandParts, expandText, expandWord, type Expansion } from './words.js';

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
function walk(node: SyntaxNode, scope: Scope, stdin: string): string {
  spend(scope, 1);
  switch (node.type) {
    case 'Command':
      return walkCommand(node, scope, stdin);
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
      return walk(node.command, scope, redirect(node.redirects, scope) ?? stdin);
    case 'For':
    case 'Select':
      return walkLoop(node.name.value, node.wordlist, node.body, scope);
    case 'While':
      // `… | while read name` goes round once for each line.
      return [...new Set(stdin.trimEnd().split('\n'))]
        .map((line) => walkChildren(node, scope, line))
        .join('');
    case 'Function':
      walkFunction(node.body, [UNKNOWN], subshell(scope), UNKNOWN);
      scope.functions.set(node.name.value, node.body);
      return '';
    case 'Word':
      expandText(node, expansionIn(scope));
      return '';
    default:
      return walkChildren(node, scope, stdin);
  }
}

function walkPipeline({ commands }: Pipeline, scope: Scope, stdin: string): string {
  const scopeOfPart = (): Scope => (commands.length > 1 ? subshell(scope) : scope);
  return commands.reduce((input, command) => walk(command, scopeOfPart(), input), stdin);
}

function walkChildren(node: SyntaxNode, scope: Scope, stdin: string): string {
  let output = '';
  forEachChild(node, (child) => {
    output += walk(child, scope, stdin);
  });
  return output;
}

function walkLoop(
  name: string,
  list: readonly Word[] | undefined,
  body: SyntaxNode,
  scope: Scope,
): string {
  const values =
    list?.flatMap((word) => expandWord(word, expansionIn(scope))) ?? variable(scope, '@');
  return [...new Set(values?.length ? values : [UNKNOWN])]
    .map((value) => {
      scope.variables.set(name, [value]);
      return walk(body, scope, UNKNOWN);
    })
    .join('');
}

function walkFunction(body: SyntaxNode, args: string[], scope: Scope, stdin: string): string {
  const outer = variable(scope, '@') ?? [UNKNOWN];
  scope.variables.set('@', args);
  const output = nested(scope, () => walk(body, scope, stdin));
  scope.variables.set('@', outer);
  return output;
}

function walkCommand(command: Command, scope: Scope, piped: string): string {
  const words = [...(command.name ? [command.name] : []), ...command.args].flatMap((word) => {
    if (word.type === 'Word') return expandWord(word, expansionIn(scope));
    return [`${word.name}=${assign(word, scope).join(' ')}`];
  });
  const stdin = redirect(command.redirects, scope) ?? piped;

  // Assignments before a command are for that command alone.
  const outer = scope.variables;
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  if (words.length > 0 && assignments.length > 0) scope.variables = subshell(scope).variables;
  for (const assignment of assignments) assign(assignment, scope);
  if (words.length === 0) return '';

  const output = call(words, scope, stdin, scope.source?.slice(command.pos, command.end));
  scope.variables = outer;
  return output;
}

function call(words: string[], scope: Scope, stdin: string, typed: string | undefined): string {
  const [name = '', ...args] = words;
  const body = scope.functions.get(name);
  if (!body) return runProgram(words, { scope, stdin, interpret }, typed);

  // A function that calls itself is followed once.
  scope.functions.delete(name);
  const output = walkFunction(body, args, scope, stdin);
  scope.functions.set(name, body);
  return output;
}

function assign({ name, value, append }: Assignment, scope: Scope): string[] {
  const expansion = expansionIn(scope);
  const before = append ? (variable(scope, name) ?? [UNKNOWN]) : [];
  const values =
    value.type === 'Word'
      ? [before.join(' ') + expandText(value, expansion)]
      : before.concat(value.elements.flatMap((word) => expandWord(word, expansion)));
  scope.variables.set(name, values);
  return values;
}

/** Records the files that redirections open, and gives the standard input that they supply. */
function redirect(redirections: readonly Redirection[], scope: Scope): string | undefined {
  const expansion = expansionIn(scope);
  let stdin: string | undefined;
  for (const redirection of redirections) {
    if (redirection.type === 'HereDoc') {
      const { parts, text } = redirection.body;
      stdin = parts ? expandParts(parts, expansion) : text;
      continue;
    }
    const { operator, target } = redirection;
    if (!target) continue;
    if (operator === '<<<') {
      stdin = expandText(target, expansion);
      continue;
    }
    for (const path of expandWord(target, expansion)) {
      if (operator.endsWith('&') && /^\d*-?$/.test(path)) continue;
      if (operator === '<') stdin = scope.trace.streams.get(path) ?? UNKNOWN;
      if (operator.includes('<')) recordAccess(scope, { kind: 'read', path, reach: 'itself' });
      if (operator.includes('>')) recordAccess(scope, { kind: 'edit', path, reach: 'itself' });
    }
  }
  return stdin;
}

function expansionIn(scope: Scope): Expansion {
  const capture = (script: ParsedScript): string => {
    const source = scope.source && (script.source ?? scope.source);
    // `$(< file)` prints the file although it runs nothing.
    return walk(script, { ...subshell(scope), source }, UNKNOWN) || UNKNOWN;
  };
  return { scope, capture };
}
