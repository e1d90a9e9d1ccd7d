import { posix } from 'node:path';
import { innerScript, simpleCommands, type SimpleCommand } from '../prediction/script.js';
import { scriptOperand, type ScriptOperand } from './operand.js';
import { expandedWord, GIT_ROOT, PROJECT_ROOT, UNKNOWN_PART } from './words.js';

/** A file that a hook or a server runs. */
export interface StartedScript extends Omit<ScriptOperand, 'index'> {
  /** The word that names it, as typed. */
  written: string;
  /** Where `path` starts. `start` is the folder in which the command is started. */
  from: 'start' | 'project' | 'git root' | 'absolute';
  path: string;
  /** The command line does without it: it looks for the file first, or has a fallback. */
  isOptional: boolean;
}

const MAX_NESTING = 3;
const PLAIN_WORDS = /^[\w./ -]+$/;
const HARMLESS_FALLBACK = /\|\|(?![^|]*\bexit +[1-9])/;
const LOOKS_FIRST = /(?:\[|\btest) +(?:! +)?-[defrsx] |\bcommand -v +["'$.]/;

/** The files that a shell command runs, as far as its text leaves no doubt. */
export function scriptsStartedBy(command: string): StartedScript[] {
  // The commonest commands need no parser.
  if (!/[./\\]/.test(command)) return [];
  if (PLAIN_WORDS.test(command)) {
    const words = command.split(' ').filter(Boolean);
    return scriptAmong(words, words, '.');
  }
  const isOptional = HARMLESS_FALLBACK.test(command) || LOOKS_FIRST.test(command);
  return scriptsIn(command, '.', 0).map((script) => ({ ...script, isOptional }));
}

/** The same for a program and its arguments, with the stand-ins of `words.ts` in place. */
export function scriptsStartedWith(words: string[], folder = '.'): StartedScript[] {
  const inner = innerScript(words);
  if (inner === undefined) return scriptAmong(words, words, folder);
  return scriptsStartedBy(inner).filter(({ from }) => from !== 'start' || folder === '.');
}

/** The script's path in a project at `prefix`, for a command that starts at the project's root. */
export function pathInProject({ from, path }: StartedScript, prefix: string): string | undefined {
  if (from === 'absolute' || (from === 'git root' && !path.startsWith(prefix))) return undefined;
  const inside = from === 'git root' ? path.slice(prefix.length) : path;
  return inside.startsWith('../') ? undefined : inside;
}

function scriptsIn(command: string, start: string, depth: number): StartedScript[] {
  const variables = new Map<string, string>();
  let folder = start;

  return simpleCommands(command).flatMap((simple) => {
    const { name, args, prefix } = simple.node;
    const typed = name ? [name, ...args] : [];
    for (const part of [...prefix, ...args]) {
      if (part.type !== 'Assignment') continue;
      const { value } = part;
      variables.set(
        part.name,
        value.type === 'Word' ? expandedWord(value, variables) : UNKNOWN_PART,
      );
    }

    const words = typed.map((word) =>
      word.type === 'Word' ? expandedWord(word, variables) : word.text,
    );
    if (words[0] === 'cd' || words[0] === 'pushd') {
      folder = folderAfter(simple, command, joined(folder, words[1] ?? UNKNOWN_PART));
      return [];
    }
    const inner = innerScript(words);
    if (inner !== undefined) return depth < MAX_NESTING ? scriptsIn(inner, folder, depth + 1) : [];
    const written = typed.map(({ text }) => text);
    return scriptAmong(words, written, folder);
  });
}

/** A subshell's `cd` ends with it, and a flat list of commands does not show where that is. */
function folderAfter({ node }: SimpleCommand, command: string, target: string): string {
  return command.slice(0, node.pos).trimEnd().endsWith('(') ? UNKNOWN_PART : target;
}

const ROOTED = new RegExp(`^(?:[/${PROJECT_ROOT}${GIT_ROOT}${UNKNOWN_PART}]|[A-Za-z]:)`);
const STAND_IN = new RegExp(`[${PROJECT_ROOT}${GIT_ROOT}${UNKNOWN_PART}]`);
const ROOTS = new Map<string, StartedScript['from']>([
  [PROJECT_ROOT, 'project'],
  [GIT_ROOT, 'git root'],
  ['.', 'start'],
]);

function joined(folder: string, path: string): string {
  return ROOTED.test(path) ? path : `${folder}/${path}`;
}

function scriptAmong(words: string[], typed: string[], folder: string): StartedScript[] {
  const operand = scriptOperand(words);
  if (!operand) return [];
  const { index, ...how } = operand;
  const whole = joined(folder, words[index] ?? '').replaceAll('\\', '/');
  const [first = '', ...rest] = whole.split('/');
  const from = ROOTS.get(first) ?? 'absolute';
  const path = from === 'absolute' ? whole : posix.join('.', ...rest);
  if (STAND_IN.test(path)) return [];
  return [{ ...how, written: typed[index] ?? '', from, path, isOptional: false }];
}
