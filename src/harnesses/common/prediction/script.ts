import { posix } from 'node:path';
import { parse, type Command, type SyntaxNode } from 'unbash';

// A script as the agents' own permission checks see it: its simple commands, with nothing expanded.
// The guard looks much deeper, and has a reading of its own.

export interface SimpleCommand {
  node: Command;
  /** The program and its arguments, without their quotes. */
  words: string[];
  /** As typed, with its redirections. */
  text: string;
  /** As typed, up to the redirections that close it. */
  bareText: string;
  /** It is the last of a pipeline, or of a chain joined by `&&` and `||`. */
  closesChain: boolean;
}

interface Visit {
  node: SyntaxNode;
  parent?: SyntaxNode;
  /** The text that its positions count in. */
  source: string;
}

/** Programs that run the rest of their words, with the letters of options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    builtin: '',
    chrt: '',
    command: '',
    doas: 'uC',
    env: 'uC',
    exec: 'a',
    flock: 'wE',
    ionice: 'cn',
    nice: 'n',
    nohup: '',
    setsid: '',
    stdbuf: 'ioe',
    strace: 'eopsu',
    sudo: 'CDghpRTUu',
    taskset: '',
    time: 'fo',
    timeout: 'ks',
    watch: 'n',
    xargs: 'aEILnPsd',
  }),
);

/** These take one word of their own before the command. */
const WITH_OPERAND = ['chrt', 'flock', 'taskset', 'timeout'];

const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh'];
const MAX_WRAPPERS = 16;

/** In the order of the text, from chains, compound commands and substitutions alike. */
export function simpleCommands(script: string): SimpleCommand[] {
  const found: SimpleCommand[] = [];
  const pending: Visit[] = [{ node: parse(script), source: script }];

  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const { node, parent } = visit;
    const source = (node.type === 'Script' && node.source) || visit.source;
    if (node.type === 'Command') found.push(describe(node, parent, source));
    for (const child of childrenOf(node).toReversed()) {
      if (child) pending.push({ node: child, parent: node, source });
    }
  }
  return found;
}

function describe(node: Command, parent: SyntaxNode | undefined, source: string): SimpleCommand {
  const words = node.name ? [node.name, ...node.args] : [];
  const chain = parent?.type === 'AndOr' || parent?.type === 'Pipeline' ? parent.commands : [];
  // The agents' parsers take `time` for the program, where the shell knows it as a keyword.
  const opensPipeline = parent?.type === 'Pipeline' && chain[0] === node;
  const time = opensPipeline ? parent.prefixes.find(({ type }) => type === 'Time') : undefined;
  const start = (time ?? node).pos;

  return {
    node,
    words: words.map((word) => (word.type === 'Word' ? word.value : word.text)),
    text: source.slice(start, node.end),
    bareText: source.slice(start, (words.at(-1) ?? node).end),
    closesChain: chain.length > 1 && chain.at(-1) === node,
  };
}

function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  if ('commands' in node) return node.commands;
  switch (node.type) {
    case 'Statement':
      return [node.command];
    case 'Command':
      return [...node.prefix, node.name, ...node.suffix];
    case 'Redirected':
      return [node.command, ...node.redirects];
    case 'If':
      return [node.clause, node.then, ...node.elif, node.else];
    case 'Elif':
      return [node.clause, node.then];
    case 'While':
      return [node.clause, node.body];
    case 'For':
    case 'Select':
      return [...(node.wordlist ?? []), node.body];
    case 'Case':
      return [node.word, ...node.items];
    case 'ArithmeticFor':
    case 'BraceGroup':
    case 'CaseItem':
    case 'Coproc':
    case 'Function':
    case 'HereDoc':
    case 'Subshell':
      return [node.body];
    case 'Assignment':
      return [node.value];
    case 'Redirect':
    case 'HereString':
      return [node.target];
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return [node.script];
    default:
      return ('parts' in node && node.parts) || [];
  }
}

/** The words as they are, and again after each wrapper such as `env` or `timeout 5`. */
export function unwrappings(words: string[]): string[][] {
  const stages = [words];
  for (let rest = unwrap(words); rest && stages.length <= MAX_WRAPPERS; rest = unwrap(rest)) {
    stages.push(rest);
  }
  return stages;
}

function unwrap([program = '', ...args]: string[]): string[] | undefined {
  const name = posix.basename(program);
  const valued = WRAPPERS.get(name);
  const onlyLooksUp = name === 'command' && /^-[vV]$/.test(args[0] ?? '');
  if (valued === undefined || onlyLooksUp) return undefined;

  let start = 0;
  for (let arg = args[0]; arg !== undefined && /^-|^\w+=/.test(arg); arg = args[start]) {
    start += arg.length === 2 && valued.includes(arg.slice(1)) ? 2 : 1;
  }
  const rest = args.slice(WITH_OPERAND.includes(name) ? start + 1 : start);
  return rest.length > 0 ? rest : undefined;
}

/** The script that a command hands to `sh -c` or to `eval`, behind any wrappers. */
export function innerScript(words: string[]): string | undefined {
  const [program = '', ...args] = unwrappings(words).at(-1) ?? [];
  if (program === 'eval') return args.join(' ');
  if (!SHELLS.includes(posix.basename(program))) return undefined;

  const flag = args.findIndex((arg) => /^-[a-z]+$/.test(arg) && arg.includes('c'));
  return flag < 0 ? undefined : args[flag + 1];
}
