import { posix } from 'node:path';
import type { Problem } from '../../files/documents/model.js';
import type { Hook, PortableHook } from '../../model/policy.js';
import { isLitter } from '../../files/workspace/ignored.js';
import type { Workspace } from '../../files/workspace/workspace.js';

const INTERPRETER = /^(?:(sh|bash|zsh)|node|python3?|ruby|perl) +/;
const PLAIN_WORD = /^(?:([\p{L}\p{N}_./-]+)|"([^"$`\\]+)"|'([^']+)')(?=[\s;]|$)/u;

/** The project's file with which a hook's command starts. */
interface Script {
  file: string;
  startedBy: 'itself' | 'a shell' | 'an interpreter';
}

/** What a hook needs and the project lacks. An install step may yet make it, so it is no finding. */
export function absentPath(workspace: Workspace, hook: PortableHook): string | undefined {
  return [hook.directory, scriptOf(hook)?.file].find(
    (path) => path !== undefined && workspace.kind(path) === undefined,
  );
}

/** Why a hook's script, which is there, cannot run. A checkout on Windows shows neither cause. */
export function scriptFault(workspace: Workspace, hook: Hook): Problem | undefined {
  const script = hook.kind === 'portable' ? scriptOf(hook) : undefined;
  if (!script || process.platform === 'win32') return undefined;
  const { file, startedBy } = script;
  const read = workspace.bytes(file);
  if (read.status !== 'read') return undefined;

  const fault = (why: string, repair: string): Problem => ({
    at: hook.origin,
    message: `The hook \`${hook.name}\` cannot run ${file}, ${why}.`,
    repair,
  });
  if (startedBy === 'itself' && !read.executable) {
    return fault('which has no run bit', 'Give it one with `chmod +x`, and commit that.');
  }
  const text = workspace.text(file);
  if (text.status !== 'read') return undefined;
  const isBroken =
    startedBy === 'itself'
      ? /^#![^\n]*\r\n/.test(text.content)
      : startedBy === 'a shell' && text.content.includes('\r\n');
  if (!isBroken) return undefined;
  return fault('whose lines end in CRLF', 'Save it with LF line ends.');
}

/** Only where the text leaves no doubt: a plain relative path, and no fallback behind it. */
function scriptOf({ command, directory = '.' }: PortableHook): Script | undefined {
  const line = command.trimStart();
  const [interpreter = '', shell] = INTERPRETER.exec(line) ?? [];
  const word = PLAIN_WORD.exec(line.slice(interpreter.length))?.slice(1).find(Boolean);
  if (!word || /^[-/~]/.test(word) || /\|\|(?! *exit +[1-9])/.test(line)) return undefined;
  if (interpreter ? posix.extname(word) === '' : !word.includes('/')) return undefined;

  const file = posix.join(directory, word);
  if (file.split('/').some((name) => name === '..' || isLitter(name))) return undefined;
  if (!interpreter) return { file, startedBy: 'itself' };
  return { file, startedBy: shell ? 'a shell' : 'an interpreter' };
}
