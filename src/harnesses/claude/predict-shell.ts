import { posix } from 'node:path';
import type { PredictionSite } from '../prediction/model.js';
import { simpleCommands, unwrappings, type SimpleCommand } from '../prediction/script.js';

/** What Claude Code makes of a script before it consults its rules. */
export interface ScriptView {
  /** Every text that a `Bash(…)` rule is compared with. */
  spellings: string[];
  /** The absolute paths that it notices. */
  read: string[];
  written: string[];
}

/** The programs whose operands it checks. It knows them by their bare names only. */
const READERS = new Set(
  `awk base64 cat cd column comm cp cut diff file find grep head hexdump jq ls md5sum nl od paste rg
   sed sha1sum sha256sum sort stat strings tail uniq wc`.split(/\s+/),
);
const WRITERS = new Set(['mkdir', 'mv', 'rm', 'rmdir', 'sed', 'tee', 'touch']);

/** Their first operand is a program or a pattern. */
const FILTERS = new Set(['awk', 'grep', 'jq', 'rg', 'sed']);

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

    const [program = '', ...args] = stages.at(-1) ?? [];
    const { read, written } = operandsOf(program, args);
    view.read = view.read.concat([...read, ...redirected(command, /^<$/)].map(resolve));
    view.written = view.written.concat([...written, ...redirected(command, />/)].map(resolve));
    if (program === 'cd' && read[0]) folder = resolve(read[0]);
  }
  return view;
}

function assignments({ node }: SimpleCommand): [string, string][] {
  if (node.name) return [];
  return node.prefix.flatMap((item) =>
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

function operandsOf(program: string, args: string[]): { read: string[]; written: string[] } {
  const operands = args.filter((arg) => !arg.startsWith('-')).slice(FILTERS.has(program) ? 1 : 0);
  if (program === 'git') return { read: args[0] === 'diff' ? operands.slice(1) : [], written: [] };
  if (program === 'cp') return { read: operands.slice(0, -1), written: operands.slice(-1) };

  const onlyPrints = program === 'sed' && args.includes('-n');
  return {
    read: READERS.has(program) ? operands : [],
    written: WRITERS.has(program) && !onlyPrints ? operands : [],
  };
}
