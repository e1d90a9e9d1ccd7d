import { resolve } from 'node:path';
import { nearestName } from '../../model/nearest-name.js';
import type { ExitCode, Terminal } from './commands/command.js';
import { COMMANDS } from './commands/registry.js';
import { describeError } from '../../lib/failure.js';
import { RELEASE } from '../../lib/release.js';
import { shown } from '../../lib/text/wording.js';
import { readInvocation, readLeading, usageError, type Leading } from './arguments.js';
import { tuneEngineFor } from './engine.js';
import { commandHelp, overview } from './help.js';
import { processTerminal } from './terminal.js';

export async function main(words: string[]): Promise<ExitCode> {
  let terminal = processTerminal('.');
  try {
    const leading = readLeading(words);
    terminal = processTerminal(resolve(...leading.directories));
    return await dispatch(leading, terminal);
  } catch (error) {
    const { maskText } = await import('../../files/secrets/mask.js');
    const message = maskText(describeError(error));
    terminal.warn(`checkrein: ${message}`);
    if (/--format[ =]json\b/.test(words.join(' '))) {
      terminal.printJson({ version: 1, status: 'failed', error: message });
    }
    return 2;
  }
}

async function dispatch({ help, version, rest }: Leading, terminal: Terminal): Promise<ExitCode> {
  if (version) {
    terminal.print(RELEASE);
    return 0;
  }

  const wantsHelp = help || rest[0] === 'help';
  const words = rest[0] === 'help' ? rest.slice(1) : rest;
  const [name, listing] =
    Object.entries(COMMANDS).find(([known]) =>
      known.split(' ').every((part, at) => words[at] === part),
    ) ?? [];
  if (!name || !listing) return withoutCommand(words, wantsHelp, terminal);

  const command = await listing.load(words);
  if (wantsHelp) {
    terminal.print(commandHelp(name, command));
    return 0;
  }
  // Not earlier: once a flag has changed, Node compiles its own modules afresh.
  tuneEngineFor(terminal.directory);
  return command.run(readInvocation(name, command, words.slice(name.split(' ').length)), terminal);
}

function withoutCommand(words: string[], wantsHelp: boolean, terminal: Terminal): ExitCode {
  const names = Object.keys(COMMANDS);
  const group = names.some((name) => name.startsWith(`${words[0]} `)) ? words[0] : undefined;

  if (words.length > (group ? 1 : 0)) {
    const typed = words.slice(0, group ? 2 : 1).join(' ');
    const nearest = nearestName(typed, names);
    usageError(
      `There is no command ${shown(typed, 'of that name')}.${nearest ? ` Did you mean \`${nearest}\`?` : ''}`,
      group,
    );
  }
  if (wantsHelp) terminal.print(overview(group));
  else terminal.warn(overview(group));
  return wantsHelp ? 0 : 2;
}
