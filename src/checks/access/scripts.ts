import { posix } from 'node:path';
import { valueAt } from '../../files/documents/value.js';
import { valueIn } from '../../files/workspace/document.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import { isShellScript, SCRIPT_NAME } from '../../harnesses/common/scripts/operand.js';
import { pathInProject, scriptsStartedBy } from '../../harnesses/common/scripts/started.js';
import { isAmong, keyOf } from '../../lib/collections/name-table.js';
import { programName } from '../../model/programs/name.js';
import { INTERPRETERS } from './command-risk.js';
import { commandsOf, PROJECT } from './commands.js';

/** A script of the repository: a file, or an entry of `scripts` in package.json. */
export interface Script {
  file: string;
  entry?: string;
}

const MOST_SCRIPTS = 50;
const ROOT_SPELLINGS =
  /\$\{?(?:env:)?(?:\w+_PROJECT_DIR|PWD|workspaceFolder)(?::-[^}]*)?\}?|\$\(git rev-parse --show-toplevel[^)]*\)/g;
const OWN_FOLDER =
  /\$\((?:cd )?"?(?:\$\()?dirname [^)]*\)(?:"? && pwd\))?|\$\{?\w*(?:SCRIPT|HOOK)S?_DIR\}?/g;
const IMPORT = /(?:from|import|require)\s*\(?\s*["'](\.[^"']+)["']/g;
const ENDINGS = ['', '.js', '.ts', '.mjs', '.cjs', '/index.js', '/index.ts'];

/** One spelling for the project's root, however a command finds it. */
export function fromRoot(command: string): string {
  return command.replace(ROOT_SPELLINGS, PROJECT);
}

/** The scripts that a command names, whether or not they are there. */
export function scriptsNamedBy(workspace: Workspace, command: string, folder = '.'): Script[] {
  // With neither a path nor a package manager, it needs no parser to show that there is none.
  if (!/[./\\]|npm|yarn|bun|sh /.test(command)) return [];
  const text = command.replace(/(?<=[\w.])\\(?=[\w.])/g, '/');
  const start = posix.resolve(PROJECT, fromRoot(folder));
  const certain = scriptsStartedBy(text).flatMap((script) => {
    const path = pathInProject(script, workspace.prefix);
    return path === undefined ? [] : inProject(path, [script.from === 'start' ? start : PROJECT]);
  });
  const scripts = [...certain.map((file) => ({ file })), ...likelyScripts(text, start)];
  return [...new Map(scripts.map((script) => [nameOf(script), script])).values()];
}

/** What leaves too much doubt for an audit. Here a wrong guess costs nothing, as no such file changes. */
function likelyScripts(command: string, start: string): Script[] {
  const folders = [start];
  return commandsOf(fromRoot(command)).flatMap(([first = '', ...args]): Script[] => {
    const program = programName(first);
    const operands = args.filter((word) => !/^(?:-|run(?:-script)?$)/.test(word));
    const named = operands.find((word) => SCRIPT_NAME.test(word));
    const [operand = ''] = operands;
    if (program === 'cd') folders.push(posix.resolve(folders.at(-1) ?? start, operand));
    if (isAmong(program, 'npm pnpm yarn bun') && !named) {
      return inProject('package.json', folders).map((file) => ({ file, entry: operand }));
    }
    const isInterpreter = keyOf(INTERPRETERS, program) !== undefined || program === 'go';
    const path = isInterpreter ? (named ?? operand) : first;
    const isFile = /^\S+$/.test(path) && (isInterpreter || path.includes('/'));
    return isFile ? inProject(path, folders).map((file) => ({ file })) : [];
  });
}

function inProject(path: string, folders: string[]): string[] {
  return folders
    .map((folder) => posix.resolve(folder, path))
    .filter((file) => file.startsWith(`${PROJECT}/`) && !file.includes('/node_modules/'))
    .map((file) => file.slice(PROJECT.length + 1));
}

/** These scripts, and those that they start or import in turn. */
export function withTheirOwn(workspace: Workspace, scripts: Script[]): Script[] {
  const found = new Map(scripts.map((script) => [nameOf(script), script]));
  // A map visits what is added to it during the loop.
  for (const script of found.values()) {
    const text = textOf(workspace, script);
    if (text === undefined || script.file.startsWith('.checkrein/')) continue;
    for (const next of startedBy(workspace, script, text)) {
      const isThere = textOf(workspace, next) !== undefined;
      if (isThere && found.size < MOST_SCRIPTS) found.set(nameOf(next), next);
    }
  }
  return [...found.values()];
}

function startedBy(workspace: Workspace, { file, entry }: Script, text: string): Script[] {
  const folder = posix.dirname(file);
  if (entry !== undefined) return scriptsNamedBy(workspace, text, folder);
  if (isShellScript(file, text)) {
    return scriptsNamedBy(
      workspace,
      text.replace(OWN_FOLDER, () => posix.join(PROJECT, folder)),
    );
  }
  if (file.endsWith('.py')) {
    const modules = [...text.matchAll(/^(?:from|import) \.?([\w.]+)/gm)];
    return modules.map(([, name = '']) => ({
      file: posix.join(folder, `${name.replaceAll('.', '/')}.py`),
    }));
  }
  return [...text.matchAll(IMPORT)].flatMap(([, path = '']) =>
    ENDINGS.map((ending) => ({ file: posix.join(folder, path + ending) })).filter(
      (one) => workspace.kind(one.file) === 'file',
    ),
  );
}

export function nameOf({ file, entry }: Script): string {
  return entry === undefined ? file : `${file} scripts.${entry}`;
}

function textOf(workspace: Workspace, { file, entry }: Script): string | undefined {
  if (entry === undefined) return textIn(workspace, file);
  const scripts = valueAt(valueIn(workspace, file, 'json'), ['scripts']);
  const texts = [`pre${entry}`, entry, `post${entry}`].map((name) => valueAt(scripts, [name]));
  return texts.filter((text) => typeof text === 'string').join('\n') || undefined;
}

/** Equal for two versions that differ only in line ends, blank lines and comments. */
export function digestOf(workspace: Workspace, script: Script): string | undefined {
  const text = textOf(workspace, script);
  if (text === undefined) {
    const read = script.entry === undefined ? workspace.bytes(script.file) : undefined;
    return read?.status === 'read' ? fingerprint(read.content) : undefined;
  }
  // Inside a string, what looks like a comment can still hold a substitution.
  const remark = /\.[cm]?[jt]s$/.test(script.file)
    ? /^\s*\/\/(?!.*(?:\$\{|\*\/))/
    : /^\s*#(?!!|.*\$\()/;
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|[\n\u2028\u2029]/);
  const code = lines.filter((line) => line.trim() !== '' && !remark.test(line));
  return fingerprint(code.map((line) => line.trimEnd()).join('\n'));
}
