import { isatty } from 'node:tty';
import type { Terminal } from './commands/command.js';
import { forLog, jsonForLog } from '../../lib/output/safe-text.js';

export function processTerminal(directory: string): Terminal {
  const { env } = process;
  const hasColour = (descriptor: number): boolean => {
    if (env.NO_COLOR) return false;
    return env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : isatty(descriptor) && env.TERM !== 'dumb';
  };
  let isBusy = false;
  const progress = (text: string): void => {
    if ((!text && !isBusy) || !isatty(2) || env.TERM === 'dumb') return;
    isBusy = text !== '';
    process.stderr.write(`\r\x1B[K${forLog(text)}`);
  };
  const emit = (text: string): void => {
    progress('');
    // A reader such as `head` may leave early, which is no fault of ours.
    if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', ignoreClosedPipe);
    process.stdout.write(text);
  };

  return {
    directory,
    env,
    emit,
    print: (text) => emit(`${forLog(text, hasColour(1))}\n`),
    printJson: (value) => emit(`${jsonForLog(value)}\n`),
    warn(text) {
      progress('');
      process.stderr.write(`${forLog(text, hasColour(2))}\n`);
    },
    progress,
    colour: hasColour(1),
  };
}

function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}
