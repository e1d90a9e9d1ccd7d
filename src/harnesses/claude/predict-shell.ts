import { posix } from 'node:path';
import type { PredictionSite } from '../common/prediction/model.js';
import { simpleCommands, unwrappings, type SimpleCommand } from '../common/prediction/script.js';

/** What Claude Code makes of a script before it consults its rules. */
export interface ScriptView {
  /** Every text that a `Bash(…)` rule is compared with. */
  spellings: string[];
  /** The absolute paths that it notices. */
  read: string[];
  written: string[];
}

/** It sees the command behind these, and yet not the files that the command names. */
const HIDE_FILES = ['sudo', 'xargs'];

export function viewOfScript(script: string, site: PredictionSite): ScriptView {
  const view: ScriptView = { spellings: [script.trim()], read: [], written: [] };
  const variables = new Map(Object.entries({ HOME: site.home, PWD: site.cwd }));
  let folder = site.cwd;

  const expand = (word: string): string =>
    word.replace(/^\$\{?(\w+)\}?/, (whole, name: string) => variables.get(name) ?? whole);
  const resolve = (path: string): string =>
    posix.resolve(folder, expand(path.replace(/^~(?=\/|$)/, '$HOME')));

  for (const command of simpleCommands(script)) {
    for (const [name, value] of assignments(command)) variables.set(name, value);

    const stages = unwrappings(command.words.map(expand));
    view.spellings.push(command.bareText, ...stages.flatMap(spellingsOf));

    const visible = stages.find(([name = '']) => HIDE_FILES.includes(name)) ?? stages.at(-1);
    const [program = '', ...args] = visible ?? [];
    const { read, written } = operandsOf(program, args);
    for (const path of [...read, ...redirected(command, /^<$/)]) view.read.push(resolve(path));
    for (const path of [...written, ...redirected(command, />/)]) view.written.push(resolve(path));
    if (program === 'cd' && read[0]) folder = resolve(read[0]);
  }
  return view;
}

function assignments({ node }: SimpleCommand): [string, string][] {
  // Before a command, an assignment holds for that command alone. After `export`, it lasts.
  return [...(node.name ? node.suffix : node.prefix)].flatMap((item) =>
    item.type === 'Assignment' && item.value.type === 'Word' ? [[item.name, item.value.value]] : [],
  );
}

function spellingsOf([program = '', ...args]: string[]): string[] {
  return [program, posix.basename(program)].map((name) => [name, ...args].join(' '));
}

function redirected({ node }: SimpleCommand, operator: RegExp): string[] {
  return node.redirects.flatMap((item) =>
    item.type === 'Redirect' && item.target && operator.test(item.operator)
      ? item.target.value
      : [],
  );
}

/** The programs whose operands Claude Code checks. It knows them by their bare names only. */
const READERS = new Set(
  `base64 cat cd cmp column comm cut diff expand file fmt fold head hexdump ls md5sum mv nl od paste
   pr rev sha1sum sha256sum sort stat strings tac tail tsort uniq wc`.split(/\s+/),
);
const WRITERS = new Set(['mkdir', 'mv', 'rm', 'rmdir', 'tee', 'touch']);

/** Readers whose first operand is a pattern or a program, unless an option gives that. */
const FILTERS = new Set(['awk', 'egrep', 'fgrep', 'gawk', 'grep', 'jq', 'rg', 'sed']);
const FILTER_OPTION_WITH_VALUE = /^-[ABCem]$/;

interface Operands {
  read: string[];
  written: string[];
}

function operandsOf(program: string, args: string[]): Operands {
  if (FILTERS.has(program)) {
    const read = filteredFiles(args);
    // Unless it only prints, `sed` counts as writing, with or without `-i`.
    return { read, written: program === 'sed' && !args.includes('-n') ? read : [] };
  }
  if (program === 'git') {
    const [subcommand = '', ...rest] = args;
    const isChecked = ['diff', 'grep'].includes(subcommand);
    return operandsOf(isChecked ? subcommand : '', rest);
  }
  if (program === 'find') {
    const firstTest = args.findIndex(isOption);
    return { read: firstTest < 0 ? args : args.slice(0, firstTest), written: [] };
  }

  const operands = args.filter((arg) => !isOption(arg));
  if (program === 'cp') return { read: operands.slice(0, -1), written: operands.slice(-1) };
  return {
    read: READERS.has(program) ? operands : [],
    written: WRITERS.has(program) ? operands : [],
  };
}

function filteredFiles(args: string[]): string[] {
  const operands = args.filter(
    (arg, index) => !isOption(arg) && !FILTER_OPTION_WITH_VALUE.test(args[index - 1] ?? ''),
  );
  return args.includes('-e') || args.includes('-f') ? operands : operands.slice(1);
}

function isOption(arg: string): boolean {
  return arg.startsWith('-');
}
