import { posix } from 'node:path';
import {
  innerScript,
  simpleCommands,
  unwrappings,
  type SimpleCommand,
} from '../common/prediction/script.js';

const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"/g;
const OPERATORS = /&&|\|\||\\\n|[;|]/g;
const NOT_PLAIN = /[$`"'\\<>()&{}[\]*?~^#]/;
const KEYWORD = /(?:^|;|\n)[ \t]*(?:!|if|for|while|until|case|time|function)\s/;

const MAX_NESTING = 8;

/**
 * The word lists that rules are compared with. Codex splits only a script of plain words and the
 * operators between them. Any other reaches the rules whole, as an argument of the shell.
 */
export function commandsSeen(script: string): string[][] {
  const skeleton = script.replace(QUOTED, 'x').replace(OPERATORS, ';');
  const commands = simpleCommands(script);
  const hasAssignment = ({ node }: SimpleCommand): boolean => node.prefix.length > 0;

  const isPlain =
    !NOT_PLAIN.test(skeleton) && !KEYWORD.test(skeleton) && !commands.some(hasAssignment);
  return isPlain ? commands.map(({ words }) => words) : [['/bin/bash', '-c', script]];
}

/** Its one built-in prompt looks deeper than its rules do. */
export function removesByForce(script: string, depth = 0): boolean {
  return simpleCommands(script).some(({ words }) => {
    const inner = innerScript(words);
    if (inner !== undefined) return depth < MAX_NESTING && removesByForce(inner, depth + 1);

    const [program = '', ...args] = unwrappings(words).at(-1) ?? [];
    const isForce = (arg: string): boolean => arg === '--force' || /^-[a-zA-Z]*f/.test(arg);
    return posix.basename(program) === 'rm' && args.some(isForce);
  });
}
