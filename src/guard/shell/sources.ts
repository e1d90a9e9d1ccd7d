// Follows whose output reaches which program, for rules such as `curl | sh`.
import { resolvePath } from '../../lib/portable-path.js';
import { UNKNOWN } from '../../model/programs/arguments.js';
import type { CodeStep } from '../programs/step.js';
import { spend, type ShellState, type Sources } from './scope.js';

/** Only the nearest are kept, so that a long pipeline does not take quadratic time. */
const MAX_SOURCES = 32;

export function joined(...lists: Sources[]): Sources {
  return [...new Set(lists.flat())].slice(-MAX_SOURCES);
}

/** Starts to note the programs whose output is used. The function gives those so far. */
export function watchSources(scope: ShellState): () => Sources {
  const { outputs } = scope.trace;
  const start = outputs.length;
  return () => {
    spend(scope, (outputs.length - start) / 64);
    return joined(outputs.slice(start));
  };
}

export function originsOf(scope: ShellState, path: string): Sources {
  const { origins } = scope.trace;
  return origins.size === 0 ? [] : (origins.get(resolvePath(scope.cwd, path)) ?? []);
}

/** The programs whose output reaches one that is not an interpreter. */
export function dataSources(scope: ShellState, files: string[]): Sources {
  return joined(scope.piped, scope.substituted, ...files.map((file) => originsOf(scope, file)));
}

/** The programs whose output an interpreter runs. In `sh -c "echo $(date)"` that is only data. */
export function codeSources(code: CodeStep, scope: ShellState, stdin: string): Sources {
  if ('text' in code) return startsUnknown(code.text) ? scope.substituted : [];
  if (code.file !== '-' && code.file !== '/dev/stdin') return originsOf(scope, code.file);
  return startsUnknown(stdin) ? scope.piped : [];
}

/** Whether one of its statements starts with text that the script does not show. */
function startsUnknown(code: string): boolean {
  return code.split(/[\n;]/).some((line) => line.trimStart().startsWith(UNKNOWN));
}
