import { parseArgs } from 'node:util';
import { nearestName } from '../../model/nearest-name.js';
import type { Command, Invocation } from './commands/command.js';
import { Failure } from '../../lib/failure.js';
import { listedNames, shown } from '../../lib/text/wording.js';

/** The words that come before any command's own. */
export interface Leading {
  directories: string[];
  help: boolean;
  version: boolean;
  rest: string[];
}

/** Takes out `-C`, `--help` and `--version`, wherever they stand before a `--`. */
export function readLeading(words: string[]): Leading {
  const leading: Leading = { directories: [], help: false, version: false, rest: [] };
  const pending = words.toReversed();

  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    if (word === '--') return { ...leading, rest: [...leading.rest, word, ...pending.reverse()] };
    if (word === '--help' || word === '-h') leading.help = true;
    else if (word === '--version' || word === '-v') leading.version = true;
    else if (word !== '-C') leading.rest.push(word);
    else leading.directories.push(pending.pop() ?? usageError('`-C` needs a folder.'));
  }
  return leading;
}

export function readInvocation(name: string, command: Command, words: string[]): Invocation {
  const fail = (message: string): never => usageError(message, name);
  const types = Object.entries(command.options).map(
    ([key, { value }]) => [key, { type: value ? 'string' : 'boolean' }] as const,
  );
  // Strict parsing would quote what it refuses, and that may be a credential.
  const { tokens } = parseArgs({
    args: words,
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });

  const given = new Map<string, string[]>();
  const operands: string[] = [];
  const trailing: string[] = [];
  let positional = operands;

  for (const token of tokens) {
    if (token.kind === 'option-terminator') positional = trailing;
    else if (token.kind === 'positional') positional.push(token.value);
    else {
      const fault = optionFault(command, token.name, token.value, token.inlineValue);
      if (fault) fail(fault);
      given.set(token.name, [...(given.get(token.name) ?? []), token.value ?? '']);
    }
  }
  if (!command.operands && operands.length + trailing.length > 0) {
    fail(
      `\`${name}\` takes no arguments. To name the project's folder, use \`checkrein -C DIR ${name}\`.`,
    );
  }

  return {
    operands,
    trailing,
    has: (option) => given.has(option),
    value: (option) => given.get(option)?.at(-1) ?? command.options[option]?.choices?.[0],
    values: (option) => given.get(option) ?? [],
  };
}

function optionFault(
  { options }: Command,
  name: string,
  value: string | undefined,
  isInline = false,
): string | undefined {
  const option = Object.hasOwn(options, name) ? options[name] : undefined;
  if (!option) {
    const nearest = nearestName(name, Object.keys(options));
    const unknown = shown(name, 'of that name').replace(/^`/, '`--');
    return `There is no option ${unknown}.${nearest ? ` Did you mean \`--${nearest}\`?` : ''}`;
  }
  if (!option.value) return value === undefined ? undefined : `\`--${name}\` takes no value.`;
  if (value === undefined || (!isInline && value.startsWith('--')))
    return `\`--${name}\` needs a value.`;
  if (option.choices && !option.choices.includes(value))
    return `\`--${name}\` takes ${listedNames(option.choices, 'or')}.`;
  return undefined;
}

export function usageError(message: string, command?: string): never {
  throw new Failure(
    `${message}\nSee \`${['checkrein', command, '--help'].filter(Boolean).join(' ')}\`.`,
  );
}
