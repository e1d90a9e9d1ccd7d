/** The process, as a command sees it. */
export interface Terminal {
  /** The project's folder: the working directory, or what `-C` names. */
  directory: string;
  env: NodeJS.ProcessEnv;
  /** Both take whole lines, and make repository text safe for a terminal and a CI log. */
  print(text: string): void;
  warn(text: string): void;
  /** Prints machine-readable text to standard output as it is. */
  emit(text: string): void;
  /** Prints a value as JSON that is safe in a CI log too. */
  printJson(value: unknown): void;
  /** Rewrites one passing line on a terminal, and does nothing elsewhere. Any output clears it. */
  progress: (text: string) => void;
  colour: boolean;
}

export interface Option {
  /** The placeholder that help shows for its value. A switch has none. */
  value?: string;
  /** The only values allowed. The first is the default. */
  choices?: readonly string[];
  repeatable?: boolean;
  help: string;
}

export interface Invocation {
  operands: string[];
  /** The words after `--`. */
  trailing: string[];
  has(option: string): boolean;
  value(option: string): string | undefined;
  values(option: string): string[];
}

/** 0: clean. 1: findings, or a refusal. Throwing a `Failure` gives 2. */
export type ExitCode = 0 | 1 | 2;

export interface Command {
  /** Operands as help shows them, such as `FILE...`. Absent when it takes none. */
  operands?: string;
  description: string;
  options: Record<string, Option>;
  examples: string[];
  run(invocation: Invocation, terminal: Terminal): ExitCode | Promise<ExitCode>;
}

export const TEXT_OR_JSON: Option = {
  value: 'FORMAT',
  choices: ['text', 'json'],
  help: 'How to print the result',
};
