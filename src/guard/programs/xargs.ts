import type { NameTable } from '../../lib/collections/name-table.js';
import { hasOption, readArguments, UNKNOWN, valuesOf } from '../../model/programs/arguments.js';
import {
  reads,
  type LaunchStep,
  type ProgramContext,
  type ProgramReader,
  type ProgramStep,
} from './step.js';

export const XARGS: NameTable<ProgramReader> = { xargs, parallel };

function xargs(args: string[], context: ProgramContext): ProgramStep[] {
  const given = readArguments(args, {
    valued: `-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S -s
      --max-chars --process-slot-var`,
    attached: '-i -e -l',
    stops: true,
  });
  const lists = valuesOf(given, '-a --arg-file');
  const input = lists.length > 0 ? UNKNOWN : context.stdin.trim();
  const words = given.operands.length > 0 ? given.operands : ['echo'];

  if (!hasOption(given, '-I -J -i --replace')) {
    const items = input.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
    const unquoted = items.map((item) => item.replace(/^(["'])(.*)\1$/s, '$2'));
    return [...reads(lists), { kind: 'command', words: words.concat(unquoted), stdin: UNKNOWN }];
  }
  const [placeholder = '{}'] = valuesOf(given, '-I -J -i --replace');
  return [...reads(lists), ...onceForEach(input.split('\n'), words, placeholder, context)];
}

function parallel(args: string[], context: ProgramContext): ProgramStep[] {
  const { operands } = readArguments(args, {
    valued: '-j --jobs -n -N -P -S --delay --timeout --halt --colsep --joblog',
    stops: true,
  });
  const at = operands.indexOf(':::');
  const template = (at < 0 ? operands : operands.slice(0, at)).join(' ');
  const items = at < 0 ? context.stdin.trim().split('\n') : operands.slice(at + 1);
  return onceForEach(
    items,
    ['eval', template.includes('{}') ? template : `${template} {}`],
    '{}',
    context,
  );
}

export function onceForEach(
  items: string[],
  words: string[],
  placeholder: string,
  context: ProgramContext,
): LaunchStep[] {
  const pieces = words.map((word) => word.split(placeholder));
  const size =
    pieces.flat().length * items.join(' ').length + items.length * words.join(' ').length;
  context.spend(items.length + size / 64);
  return items.map((item) => ({
    kind: 'command',
    words: pieces.map((word) => word.join(item)),
    stdin: UNKNOWN,
  }));
}
