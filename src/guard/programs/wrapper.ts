import { isAmong, rowOf, type Names } from '../../lib/collections/name-table.js';
import {
  allOf,
  hasOption,
  holds,
  readArguments,
  valuesOf,
} from '../../model/programs/arguments.js';
import type { Wrapper } from '../../model/programs/wrappers.js';
import type { LaunchStep } from './step.js';

export function wrappedSteps(wrapper: Wrapper, args: string[], outer: string[] = []): LaunchStep[] {
  const valued = allOf(wrapper.valued, wrapper.script, wrapper.folder);
  const syntax = { ...wrapper, valued, stops: !wrapper.after };
  // A lone dash is an option to `env` and `su`.
  const own = readArguments(args[0] === '-' ? args.slice(1) : args, syntax);
  if (hasOption(own, wrapper.inert)) return [];

  // Options may follow the skipped operands too, as in `ssh host -t …` and `flock file -c …`.
  const rest = readArguments(own.operands.slice(wrapper.skips ?? 0), syntax);
  const valuesFor = (names?: Names): string[] => [
    ...valuesOf(own, names),
    ...(wrapper.skips ? valuesOf(rest, names) : []),
  ];
  const folders = [...outer, ...valuesFor(wrapper.folder)];
  const words = wrapper.after ? wordsAfter(wrapper.after, args) : rest.operands;
  const [first = '', ...others] = words;

  const subcommand = rowOf(wrapper.subcommands, first);
  if (subcommand) return wrappedSteps(subcommand, others, folders);
  if (!wrapper.after && !wrapper.skips && own.follows?.has(0) && isValue(wrapper, first, others)) {
    return wrappedSteps(wrapper, others, folders);
  }
  const runsAnyWord = wrapper.ownCommands !== undefined && !isAmong(first, wrapper.ownCommands);
  if (wrapper.subcommands && !runsAnyWord) return [];

  const where = { folders, remote: wrapper.remote, sameShell: wrapper.sameShell };
  const scripts = valuesFor(allOf(wrapper.script, wrapper.attached));
  // With no command, `ssh` gives its input to a shell.
  if (wrapper.remote && wrapper.joins && words.length === 0) words.push('sh');
  const isLine = wrapper.splitsLoneWord && words.length === 1;
  if (scripts.length > 0 || isLine || holds(wrapper.joins, own)) {
    return [{ kind: 'script', text: [...scripts, ...words].join(' '), ...where }];
  }
  const command = wrapper.packaged ? unpackaged(first, others) : words;
  return [{ kind: 'command', words: command, ...where }];
}

/** Whether the word after an option that no table lists is its value, and not the command. */
function isValue({ subcommands, ownCommands }: Wrapper, word: string, rest: string[]): boolean {
  if (/^\d+(?:\.\d+)?[a-zA-Z]?$|^https?:\/\/[^/]*\/?$/.test(word)) return rest.length > 0;
  const [next = ''] = readArguments(rest, { stops: true }).operands;
  return ownCommands === undefined && rowOf(subcommands, next) !== undefined;
}

function wordsAfter(markers: Names, args: string[]): string[] {
  const at = args.findIndex((word) => isAmong(word, markers));
  return at < 0 ? [] : args.slice(at + 1);
}

/** What follows a repository's name in its git address, or in that of its archive. */
const REPOSITORY_ENDING = /\.git$|\/archive\/.{1,255}\.tar\.gz$/;

/** `npx tool@2 -- x` runs `tool x`, and so does `npx @tool/cli x`. */
function unpackaged(name: string, args: string[]): string[] {
  const separator = args.indexOf('--');
  return [
    name
      .replace(/(?<=[^/])(?:@|==)[^/]{0,255}$|#.*/s, '')
      .replace(REPOSITORY_ENDING, '')
      .replace(/^@([\w-]+)\/cli$/, '$1'),
    ...args.filter((_, at) => at !== separator),
  ];
}
