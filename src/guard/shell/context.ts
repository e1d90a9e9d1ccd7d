import { baseName, locate, parentOf, resolvePath } from '../../lib/portable-path.js';
import type { ProgramContext } from '../programs/step.js';
import { expandGlob } from './globs.js';
import { contentOf, spend, type ShellState } from './scope.js';

/** What a program that this shell starts may be told of it. */
export function contextOf(scope: ShellState, stdin: string): ProgramContext {
  const { root, home, files } = scope.trace.site;
  return {
    root,
    home,
    cwd: scope.cwd,
    stdin,
    isShown: scope.isShown,
    spend: (work) => spend(scope, work),
    kind(path) {
      spend(scope, 1 + path.length / 64);
      return files.kind(locate(scope.cwd, path));
    },
    glob: (pattern) => expandGlob(pattern, scope),
    list: (folder) => (scope.remote ? [] : files.list(locate(scope.cwd, folder))),
    isLink(path) {
      const entry = resolvePath(scope.cwd, path);
      return (
        files.realPath(entry) !== resolvePath(files.realPath(parentOf(entry)), baseName(entry))
      );
    },
    content: (path) => (path === '-' || path === '/dev/stdin' ? stdin : contentOf(scope, path)),
  };
}
