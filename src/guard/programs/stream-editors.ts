import { rowOf, type NameTable } from '../../lib/collections/name-table.js';
import { matchAt } from '../../lib/text/match-at.js';
import { hasOption, valuesOf } from '../../model/programs/arguments.js';
import { FILE_USERS } from '../../model/programs/file-users.js';
import { readFileArguments } from './file-use.js';
import { LITERAL, withoutLiterals } from './inline/literals.js';
import { edits, reads, type ProgramReader, type ProgramStep } from './step.js';

/** What the program text of sed and awk opens and runs. Their operands are in `FILE_USERS`. */
export const STREAM_EDITORS: NameTable<ProgramReader> = {
  sed: (args) => scriptsOf('sed', args).flatMap(sedSteps),
  awk: (args) => scriptsOf('awk', args).flatMap(awkSteps),
};

function scriptsOf(program: string, args: string[]): string[] {
  const use = rowOf(FILE_USERS, program) ?? {};
  const given = readFileArguments(use, args);
  if (hasOption(given, use.textOptions)) return valuesOf(given, '-e --expression --source');
  return given.operands.filter(Boolean).slice(0, 1);
}

/** Each is tried at the start of a command: what leads up to it, a substitution, and any other. */
const ADDRESSES = /(?:[\s;{}!,$\d~+]|\/(?:\\[^]|[^/\\])*\/[IM]*)*/y;
const SUBSTITUTION = /[sy]([^\\\n])(?:(?:\\[^]|(?!\1)[^\\])*\1){2}[gpiImMe\d]*/y;
const COMMAND = /[rRwWeaic#][^\n]*|[^;\n}]*/y;

function sedSteps(script: string): ProgramStep[] {
  const steps: ProgramStep[] = [];
  let at = 0;
  const take = (piece: RegExp): string => {
    const [text = ''] = matchAt(piece, script, at) ?? [];
    at += text.length;
    return text;
  };

  for (take(ADDRESSES); at < script.length; take(ADDRESSES)) {
    if (take(SUBSTITUTION)) continue;
    const command = take(COMMAND);
    const text = command.slice(1).trim();
    if (/^r/i.test(command)) steps.push(...reads([text], 'itself'));
    if (/^w/i.test(command)) steps.push(...edits([text]));
    if (command.startsWith('e')) steps.push({ kind: 'script', text });
  }
  return steps;
}

const AWK_USES: [use: string, steps: (text: string) => ProgramStep[]][] = [
  [String.raw`getline[\w\s$]{0,80}<\s*\(?${LITERAL}`, (path) => reads([path], 'itself')],
  [String.raw`\bprintf?\b[^;{}\n]{0,400}?>\s*${LITERAL}(?!\s*[)?&])`, (path) => edits([path])],
  [String.raw`\bsystem\s*\(\s*${LITERAL}`, run],
  [String.raw`${LITERAL}\s*\|\s*getline`, run],
  [String.raw`[^|]\|\s*${LITERAL}`, run],
];

function awkSteps(program: string): ProgramStep[] {
  if (!program.includes('"')) return [];
  const { code, literals } = withoutLiterals(program, 'awk');
  return AWK_USES.flatMap(([use, steps]) =>
    [...code.matchAll(new RegExp(use, 'g'))].flatMap(([, at]) => steps(literals[Number(at)] ?? '')),
  );
}

function run(text: string): ProgramStep[] {
  return [{ kind: 'script', text }];
}
