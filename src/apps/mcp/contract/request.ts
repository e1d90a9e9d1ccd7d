import type { Terms } from '../../../model/contract.js';

export type RefusalReason =
  'unknown-tool' | 'unknown-argument' | 'malformed-command' | 'not-in-contract' | 'missing-secret';

/** Its advice is for the model, and never repeats the request. */
export interface Refusal {
  reason: RefusalReason;
  advice: string;
}

export type Arguments = Record<string, unknown>;

/** Refuses any argument but these, so that asking for another folder never seems to have worked. */
export function strayArgumentRefusal(given: Arguments, known: string[]): Refusal | undefined {
  if (Object.keys(given).every((key) => known.includes(key))) return undefined;
  const takes = known.length > 0 ? `only \`${known.join('`, `')}\`` : 'no argument';
  return {
    reason: 'unknown-argument',
    advice: `This tool takes ${takes}. The contract, folder and environment are fixed at start.`,
  };
}

export function isWordList(command: unknown): command is string[] {
  return Array.isArray(command) && command.every((word) => typeof word === 'string');
}

/** The words to run, when the contract allows them. */
export function permittedCommand(terms: Terms, given: Arguments): string[] | Refusal {
  const stray = strayArgumentRefusal(given, ['command']);
  if (stray) return stray;

  const { command } = given;
  if (!isWordList(command) || command.some((word) => word.includes('\0'))) {
    const advice = `\`command\` must be an array of words: there is no shell. ${describeCommands(terms)}`;
    return { reason: 'malformed-command', advice };
  }

  const fits = (allowed: string[]): boolean =>
    (terms.extraArgs || allowed.length === command.length) &&
    allowed.every((word, at) => word === command[at]);
  if (terms.commands.some(fits)) return command;

  const advice = `The contract "${terms.name}" does not allow this command. ${describeCommands(terms)}`;
  return { reason: 'not-in-contract', advice };
}

export function describeCommands({ commands, extraArgs }: Terms): string {
  const listed = commands.map((words) => JSON.stringify(words)).join(', ');
  return `The command must ${extraArgs ? 'start with' : 'be exactly'} one of: ${listed}.`;
}
