import type { Names, NameTable } from '../../lib/collections/name-table.js';
import { hasOption, readArguments, UNKNOWN, valuesOf } from '../../model/programs/arguments.js';
import { reads, type ProgramContext, type ProgramReader, type ProgramStep } from './step.js';

/** It runs nothing that it is given. */
export const NO_CODE: ProgramStep = { kind: 'code', text: '' };
const FROM_INPUT: ProgramStep = { kind: 'code', file: '-' };

export const SHELLS: NameTable<ProgramReader> = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': shell,

  'source .': (words, context) => {
    const text = context.content(words[0] ?? '');
    if (text === undefined) return scriptFile(words);
    return [
      { kind: 'code', file: words[0] ?? '' },
      { kind: 'script', text, stdin: UNKNOWN, sameShell: true },
    ];
  },

  // What it runs is in `WRAPPERS`.
  eval: (args) => [{ kind: 'code', text: args.join(' ') }],

  trap: (args) => {
    const [text = '', ...signals] = readArguments(args, { stops: true }).operands;
    return signals.length > 0 ? [{ kind: 'script', text }] : [];
  },

  concurrently: eachAScript('-n --names -c --prefix-colors -p --prefix'),
  hyperfine: eachAScript('-n --command-name -r --runs -w --warmup'),

  'powershell pwsh': powerShell,
  cmd: (args) => windowsScript(args, /^\/\/?[ck]$/i),
  'invoke-expression iex': (args) =>
    args.length === 0 ? [FROM_INPUT] : windowsScript(['', ...args], /^$/),
};

function eachAScript(valued: Names): ProgramReader {
  return (args) =>
    readArguments(args, { valued }).operands.map((text) => ({ kind: 'script', text }));
}

function shell(args: string[], context: ProgramContext): ProgramStep[] {
  const given = readArguments(
    args.map((word) => word.replace(/^\+([a-zO]+)$/, '-$1')),
    { valued: '-o -O --rcfile --init-file --command', stops: true },
  );
  const [first, ...rest] = given.operands;
  // With -n it only checks the syntax.
  if (hasOption(given, '-n')) {
    const checked = hasOption(given, '-c') ? [] : given.operands.slice(0, 1);
    return [NO_CODE, ...reads(checked)];
  }

  const [text] = hasOption(given, '-c') ? given.operands : valuesOf(given, '--command');
  if (text !== undefined)
    return [
      { kind: 'code', text },
      { kind: 'script', text, parameters: rest },
    ];

  const fromInput = first === undefined || hasOption(given, '-s');
  const file = fromInput ? '-' : first;
  const supplied = context.content(file);
  if (supplied === undefined) return scriptFile(given.operands);
  const parameters = fromInput ? ['sh', ...given.operands] : given.operands;
  return [
    { kind: 'code', file },
    { kind: 'script', text: supplied, stdin: UNKNOWN, parameters },
  ];
}

/** `bash deploy.sh x` reads the script, and is the same as `./deploy.sh x`. */
export function scriptFile(words: string[]): ProgramStep[] {
  const [file = ''] = words;
  return [
    { kind: 'code', file },
    ...reads([file], 'itself'),
    { kind: 'command', words, isScript: true },
  ];
}

function powerShell(args: string[]): ProgramStep[] {
  if (args.every((word) => word.startsWith('-'))) return [FROM_INPUT];
  const encoded = args.find((_, at) => /^-e(?:c|n\w*)?$/i.test(args[at - 1] ?? ''));
  if (encoded) return windowsScript(['', Buffer.from(encoded, 'base64').toString('utf16le')], /^$/);
  const command = /^-c(?:om\w*)?$/i;
  // Windows PowerShell takes a command without `-Command` too.
  const start = args.findIndex((word) => !word.startsWith('-'));
  const isBare = !args.some((word) => command.test(word)) && args[start]?.includes(' ') === true;
  return isBare ? windowsScript(['', ...args.slice(start)], /^$/) : windowsScript(args, command);
}

function windowsScript(args: string[], introducer: RegExp): ProgramStep[] {
  const at = args.findIndex((word) => introducer.test(word));
  if (at < 0) return [];
  const text = args.slice(at + 1).join(' ');
  return [
    { kind: 'code', text },
    { kind: 'script', text, dialect: 'powershell' },
  ];
}
