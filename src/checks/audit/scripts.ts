import { posix } from 'node:path';
import { isLitter, localTest } from '../../files/workspace/ignored.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import { SCRIPT_NAME } from '../../harnesses/common/scripts/operand.js';
import { pathInProject, type StartedScript } from '../../harnesses/common/scripts/started.js';
import { remembered, rememberedFor } from '../../lib/collections/remembered.js';
import type { Project } from '../../plan/project/model.js';

/** Why a hook's or a server's script cannot start. */
export interface ScriptFault {
  kind: 'home' | 'absent' | 'unshared' | 'run bit' | 'line ends' | 'byte order mark';
  /** To follow "cannot run": the file, and what is wrong with it. */
  what: string;
  repair: string;
  /** What the command then exits with, where every shell agrees. */
  status?: number;
}

/** Homebrew's home on Linux, and those that a container image gives everybody, are nobody's own. */
const ONE_PERSONS_HOME =
  /(?:^|["'=])((?:(?:[A-Za-z]:|\/mnt\/[a-z]|\/[a-z])?[/\\]+Users|\/home)[/\\]+(?!(?:linuxbrew|node|vscode|codespace|runner|Shared|Public)\b)[^/\\$%{"']+)[/\\]/;

/** A build or an install fills these in each checkout. */
const BUILT = /(?:^|\/)(?:dist|build|out|target|lib|bin|obj|vendor|venv|gen|generated|\.cache)\//;

export function personalHome(path: string): string | undefined {
  return ONE_PERSONS_HOME.exec(path)?.[1];
}

export function homeFault(home: string): ScriptFault {
  return {
    kind: 'home',
    what: `anywhere but on one person's machine, as its path is in ${home}`,
    repair: 'Name a file of the repository, or a program on the `PATH`.',
    status: 127,
  };
}

/** `config` is the file that names the script. It is absent for one developer's own settings. */
export function scriptFault(
  project: Project,
  script: StartedScript,
  config: string | undefined,
): ScriptFault | undefined {
  const { workspace } = project;
  const home = personalHome(script.written) ?? personalHome(script.path);
  if (home !== undefined) {
    const fault = { ...homeFault(home), status: statusWhenAbsent(script) };
    return config === undefined ? undefined : fault;
  }

  const file = pathInProject(script, workspace.prefix);
  if (file === undefined || isProvided(project, file)) return undefined;
  const lack = script.isOptional ? undefined : lackOf(workspace, file, config);
  return lack ? { ...lack, status: statusWhenAbsent(script) } : formFault(workspace, file, script);
}

export function statusWhenAbsent({ program = 'bash' }: StartedScript): number | undefined {
  if (program === 'sh' || program === 'dash') return undefined;
  if (program.startsWith('py') || program === 'uv' || program === 'perl') return 2;
  return program.endsWith('sh') ? 127 : 1;
}

/** By an install, a `sync` or a submodule, none of which need have run here. */
function isProvided(project: Project, file: string): boolean {
  const { written, submodules } = provisions(project);
  return (
    file.split('/').some(isLitter) ||
    written.has(file) ||
    submodules.some((folder) => file.startsWith(`${folder}/`))
  );
}

const provisions = rememberedFor(({ workspace, compiled }: Project) => {
  const text = textIn(workspace, '.gitmodules') ?? '';
  return {
    written: new Set(compiled.entries.map(({ entry }) => entry.file)),
    submodules: [...text.matchAll(/^[ \t]*path *= *(.+)$/gm)].map(([, path = '']) => path.trim()),
  };
});

/** Each question starts git, and one script often serves many hooks. */
const trackingIn = rememberedFor((workspace: Workspace) =>
  remembered((path) => workspace.tree.tracks(workspace.realPath(path) ?? path)),
);

function lackOf(workspace: Workspace, file: string, config?: string): ScriptFault | undefined {
  const isLocal = localTest(workspace);
  const kind = workspace.kind(file);
  const isIgnored = isLocal(file, '');
  if (kind === undefined && !isIgnored) {
    if (workspace.kind(`${file}.exe`) !== undefined) return undefined;
    return {
      kind: 'absent',
      what: `${file}, which is not in the repository`,
      repair: file.startsWith('$')
        ? 'Write double quotes around the variable, since single ones keep it from being filled in.'
        : `Add the file, or correct the path${respelling(workspace, file)}.`,
    };
  }
  if (config === undefined || kind === 'link') return undefined;

  if (isIgnored) {
    const isMade = BUILT.test(file) || !SCRIPT_NAME.test(file) || file.includes('.local.');
    if (isMade || isLocal(config, '')) return undefined;
    return {
      kind: 'unshared',
      what: `${file} in another clone, because git ignores that file`,
      repair: `Commit it with \`git add --force ${file}\`.`,
    };
  }
  // Until the config is committed, nobody else has that either.
  const tracks = trackingIn(workspace);
  if (tracks(file) || !tracks(config)) return undefined;
  return {
    kind: 'unshared',
    what: `${file} in another clone, because that file is not in git`,
    repair: `Commit it with \`git add ${file}\`.`,
  };
}

/** A name in the wrong letter case works on macOS and Windows, and nowhere else. */
function respelling(workspace: Workspace, file: string): string {
  const folder = posix.dirname(file);
  const wanted = posix.basename(file).toLowerCase();
  const name = workspace.names(folder).find((other) => other.toLowerCase() === wanted);
  return name === undefined ? '' : ` to ${posix.join(folder, name)}`;
}

/** A checkout on Windows shows neither cause. */
function formFault(
  workspace: Workspace,
  file: string,
  { startedBy }: StartedScript,
): ScriptFault | undefined {
  if (startedBy === 'an interpreter' || process.platform === 'win32') return undefined;
  const read = workspace.bytes(file);
  if (read.status !== 'read' || /\.(?:exe|cmd|bat|ps1)$/i.test(file)) return undefined;

  if (startedBy === 'itself' && !read.executable) {
    return {
      kind: 'run bit',
      what: `${file}, which is not executable`,
      repair: `Make it executable with \`chmod +x ${file}\`, and commit that.`,
      status: 126,
    };
  }
  const text = textIn(workspace, file) ?? '';
  // The system then sees no `#!`, and the shell reads the file as its own.
  const hidesInterpreter = /^\uFEFF#!(?![^\n]*sh\b)/;
  if (startedBy === 'itself' && hidesInterpreter.test(text)) {
    return {
      kind: 'byte order mark',
      what: `${file}, whose \`#!\` line stands behind a byte order mark`,
      repair: 'Save it as UTF-8 without that mark.',
    };
  }
  const breaking = startedBy === 'itself' ? /^\uFEFF?#![^\n]*\r\n/ : /\r\n/;
  if (!breaking.test(text)) return undefined;
  return {
    kind: 'line ends',
    what: `${file}, whose lines end in CRLF`,
    repair: 'Save it with LF line ends.',
    status: startedBy === 'itself' ? 127 : undefined,
  };
}
