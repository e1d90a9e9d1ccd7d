import type { Names, NameTable } from '../../lib/collections/name-table.js';
import type { ProgramOption, Syntax } from './arguments.js';

/** How a program, or one of its subcommands, is spelt. */
export interface Grammar extends Syntax {
  /** Options that stand for others. */
  same?: NameTable<Names>;
  /** Long options that it accepts cut short, as long as only one of these fits. */
  abbreviates?: Names;
  /** Present when the next word is a subcommand. One that is not listed takes plain options. */
  commands?: NameTable<Grammar>;
  /** How deep subcommands go on below one that is not listed. */
  depth?: number;
  /** Subcommands that are short for other words. */
  shortcuts?: NameTable<Names>;
  /** Options that are known to take no value. Any other may have taken the word after it. */
  flags?: Names;
  /** Its options also hold after its subcommands. */
  global?: boolean;
  /** Puts rules and commands alike into one spelling. */
  respell?: (option: ProgramOption) => ProgramOption;
  /** What else a command amounts to. Rules are never widened this way: only commands are. */
  implies?: (reading: Reading) => Reading[];
}

export interface Operand {
  text: string;
  /** It follows this option, and may be its value: that option is not known. */
  after?: string;
}

/** A command or a rule, in its usual spelling. */
export interface Reading {
  /** A `leading` one comes before the first subcommand, as in `git -C app push`. */
  options: (ProgramOption & { leading?: boolean })[];
  /** The subcommands, and then the operands. */
  words: Operand[];
  /** How many of `words` are subcommands, which count only in their own place. */
  depth: number;
  /** Nothing is known of the program, so `depth` is only assumed. */
  guessed?: boolean;
}

export function hasFlag({ options }: Reading, name: string): boolean {
  return options.some((option) => option.name === name && option.value !== 'false');
}
