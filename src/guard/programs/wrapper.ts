import { allOf, hasOption, holds, readArguments, valuesOf, type Syntax } from '../arguments.js';
import { isAmong, rowOf, type Names, type NameTable } from '../names.js';
import type { LaunchStep } from './step.js';

/** A program that runs the command in its arguments. */
export interface Wrapper extends Syntax {
  /** How many operands come before the command, such as the duration of `timeout`. */
  skips?: number;
  /** The command starts only after one of these words, such as `--`. */
  after?: Names;
  /** Options whose value is a script. The same goes for any that are `attached`. */
  script?: Names;
  /** Options whose value is the folder to run in. */
  folder?: Names;
  /** Options with which it runs nothing, as in `command -v`. */
  inert?: Names;
  /** Options with which it joins its operands into a script for a shell. `true`: always. */
  joins?: Names | true;
  /** The command is a package, perhaps with a version. */
  packaged?: boolean;
  remote?: boolean;
  sameShell?: boolean;
  /** Only these subcommands run something. */
  subcommands?: NameTable<Wrapper>;
  /** Despite `subcommands`, any word but these is run as a program too, as in `yarn tsc`. */
  ownCommands?: Names;
}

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
  const runsAnyWord = wrapper.ownCommands !== undefined && !isAmong(first, wrapper.ownCommands);
  if (wrapper.subcommands && !runsAnyWord) return [];

  const where = { folders, remote: wrapper.remote, sameShell: wrapper.sameShell };
  const scripts = valuesFor(allOf(wrapper.script, wrapper.attached));
  // With no command, `ssh` gives its input to a shell.
  if (wrapper.remote && wrapper.joins && words.length === 0) words.push('sh');
  if (scripts.length > 0 || holds(wrapper.joins, own)) {
    return [{ kind: 'script', text: [...scripts, ...words].join(' '), ...where }];
  }
  const command = wrapper.packaged ? unpackaged(first, others) : words;
  return [{ kind: 'command', words: command, ...where }];
}

function wordsAfter(markers: Names, args: string[]): string[] {
  const at = args.findIndex((word) => isAmong(word, markers));
  return at < 0 ? [] : args.slice(at + 1);
}

/** What follows a repository's name in its git address, or in that of its archive. */
const REPOSITORY_ENDING = /\.git$|\/archive\/.{1,255}\.tar\.gz$/;

/** `npx tool@2 -- x` runs `tool x`. */
function unpackaged(name: string, args: string[]): string[] {
  const separator = args.indexOf('--');
  return [
    name.replace(/(?<=[^/])(?:@|==)[^/]{0,255}$|#.*/s, '').replace(REPOSITORY_ENDING, ''),
    ...args.filter((_, at) => at !== separator),
  ];
}
