import type { Command, Option } from './commands/command.js';
import { COMMANDS } from './commands/registry.js';
import { paint } from '../../lib/output/paint.js';
import { WIDTH, wrapped } from '../../lib/output/table.js';

const GLOBAL_OPTIONS: [string, string][] = [
  ['-C DIR', 'Run in that folder'],
  ['-h, --help', "Show a command's options and examples"],
  ['-v, --version', 'Show the release'],
];

/** The list of commands, or of those in one group such as `mcp`. */
export function overview(group?: string): string {
  const commands = Object.entries(COMMANDS).filter(
    ([name]) => !group || name.startsWith(`${group} `),
  );
  const examples = group ? commands.map(([name]) => `${name} --help`) : ['init', 'sync', 'check'];
  return [
    'One policy for every coding agent, written into its own files and checked.',
    `${paint('bold', 'Usage:')} checkrein [-C DIR] COMMAND [OPTIONS]`,
    section('Commands', columns(commands.map(([name, { summary }]) => [name, summary]))),
    section('Options', columns(GLOBAL_OPTIONS)),
    section(
      'Examples',
      examples.map((example) => `checkrein ${example}`),
    ),
    'The policy is checkrein.toml. The guard is a hook that enforces it on each call.',
    'Exit codes: 0 clean, 1 findings or a refusal, 2 could not run.',
  ].join('\n\n');
}

export function commandHelp(
  name: string,
  { operands, description, options, examples }: Command,
): string {
  const rows = Object.entries(options).map(([key, option]) => optionRow(key, option));
  const usage = ['checkrein [-C DIR]', name, rows.length > 0 && '[OPTIONS]', operands];
  return [
    `${paint('bold', 'Usage:')} ${usage.filter(Boolean).join(' ')}`,
    wrapped(description).join('\n'),
    rows.length > 0 && section('Options', columns(rows)),
    section('Examples', examples),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function optionRow(key: string, { value, choices, repeatable, help }: Option): [string, string] {
  const detail = choices ? `: ${choices.join(', ')}` : '';
  return [
    value ? `--${key} ${value}` : `--${key}`,
    `${help}${detail}${repeatable ? ' (repeatable)' : ''}`,
  ];
}

function section(title: string, lines: string[]): string {
  return [paint('bold', `${title}:`), ...lines].join('\n  ');
}

function columns(rows: [string, string][]): string[] {
  const indent = Math.max(...rows.map(([label]) => label.length)) + 2;
  return rows.flatMap(([label, text]) =>
    wrapped(text, WIDTH - indent - 2).map(
      (line, at) => (at === 0 ? label : '').padEnd(indent) + line,
    ),
  );
}
