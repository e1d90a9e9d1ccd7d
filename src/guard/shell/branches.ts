// Every branch of a script counts as taken, and also as not taken.
import { forEachChild, type Command, type SyntaxNode } from 'unbash';
import { spend, subshell, type ShellState } from './scope.js';

const MAX_ALTERNATIVES = 8;

/** Follows code that may not run. A variable that it sets keeps its earlier values as alternatives. */
export function inBranch<Result>(scope: ShellState, run: () => Result): Result {
  const { variables, alternatives } = subshell(scope);
  const result = run();

  for (const [name, before] of variables) {
    const now = scope.variables.get(name);
    if (now === before || name === '@') continue;
    const values = [
      ...(alternatives.get(name) ?? []),
      before,
      ...(scope.alternatives.get(name) ?? []),
    ];
    scope.alternatives.set(name, [...new Set(values)].slice(-MAX_ALTERNATIVES));
  }
  return result;
}

/** Follows a command with each value that its variables may have, and gives the usual outcome's output. */
export function withEachOutcome(
  command: Command,
  scope: ShellState,
  walk: (scope: ShellState) => string,
): string {
  if (scope.alternatives.size === 0) return walk(scope);
  const others = otherOutcomes(scope, textIn(command));
  others.forEach(walk);
  const output = walk(scope);

  const assigned = [...(command.name ? [] : command.prefix), ...command.args];
  for (const { name } of assigned.filter((part) => part.type === 'Assignment')) {
    for (const other of others) addAlternative(scope, name, other);
  }
  return output;
}

function textIn(node: SyntaxNode): string {
  if (node.type === 'Word') return node.text;
  let text = '';
  forEachChild(node, (child) => {
    text += ` ${textIn(child)}`;
  });
  return text;
}

/** The shell as it would be with each other value of the variables that `text` uses, one at a time. */
function otherOutcomes(scope: ShellState, text: string): ShellState[] {
  const names = new Set(text.match(/(?<=\$\{?)\w+/g));
  spend(scope, names.size + text.length / 256);
  return [...names].flatMap((name) =>
    (scope.alternatives.get(name) ?? []).map((value) => {
      const other = subshell(scope);
      other.alternatives.clear();
      other.variables.set(name, value);
      return other;
    }),
  );
}

/** Keeps what a variable came to in another outcome, as after `FLAGS="$FORCE -v"`. */
function addAlternative(scope: ShellState, name: string, other: ShellState): void {
  const value = other.variables.get(name);
  if (!value) return;
  const values = [...(scope.alternatives.get(name) ?? []), value];
  scope.alternatives.set(name, values.slice(-MAX_ALTERNATIVES));
}
