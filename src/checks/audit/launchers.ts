import { programName } from '../../model/programs/name.js';

/** A package that a server's command fetches, with no version to hold it still. */
export interface Unpinned {
  launcher: string;
  /** Absent when it is a URL, which may hold a credential. */
  name?: string;
  /** How a pinned one is written. */
  example: string;
}

/** How a command line starts a package. */
export interface PackageLaunch {
  registry: string;
  /** The words before the launcher, the launcher's own options, the package and its arguments. */
  wrappers: string[];
  options: string[];
  spec: string;
  args: string[];
}

interface Launcher {
  registry: 'npm' | 'PyPI' | 'images';
  /** The words that start it. */
  starts: string[];
  /** Flags that take the next word. */
  valued: RegExp;
  /** The flag that names the package, where that differs from the program. */
  naming?: RegExp;
  /** The package's name when `spec` leaves its version open, or an empty string for a URL. */
  open(spec: string): string | undefined;
  pin: string;
}

const COMMIT = /[#@][\da-f]{7,40}\b|[#@]v?\d+\.\d+/;
const LOCAL = /^(?:[./~$]|file:|[A-Za-z]:[/\\]|\{)/;

function openNpm(spec: string): string | undefined {
  if (LOCAL.test(spec) || spec.endsWith('.tgz')) return undefined;
  const [, name, version = ''] = /^((?:@[\w.-]+\/)?[\w.-]+)(?:@(.*))?$/.exec(spec) ?? [];
  if (name === undefined) return COMMIT.test(spec) ? undefined : '';
  return /^(?:v?\d+\.\d+\.\d+|[${])/.test(version) ? undefined : name;
}

function openPython(spec: string): string | undefined {
  if (LOCAL.test(spec) || spec.endsWith('.whl')) return undefined;
  if (spec.includes('://')) return COMMIT.test(spec) ? undefined : '';
  return /(?:==|@)v?[\d${]/.test(spec) ? undefined : /^[\w.-]+/.exec(spec)?.[0];
}

function openImage(spec: string): string | undefined {
  return /^([\w.-]+(?::\d+)?(?:\/[\w.-]+)+|[\w.-]+)(?::latest)?$/.exec(spec)?.[1];
}

const LAUNCHERS: Launcher[] = [
  {
    registry: 'npm',
    starts: ['npx', 'bunx', 'pnpx', 'pnpm dlx', 'yarn dlx', 'npm exec', 'bun x'],
    valued: /^(?:--registry|--cache|--prefix|--loglevel|--node-options|-c|-w)$/,
    naming: /^(?:-p|--package)$/,
    open: openNpm,
    pin: '@VERSION',
  },
  {
    registry: 'PyPI',
    starts: ['uvx', 'uv tool run', 'pipx run'],
    valued:
      /^(?:-[pwi]|--(?:python|with[\w-]*|(?:extra-|default-)?index(?:-url)?|directory|project|env-file|refresh-package))$/,
    naming: /^(?:--from|--spec)$/,
    open: openPython,
    pin: '==VERSION',
  },
  {
    registry: 'images',
    starts: ['docker run', 'podman run'],
    // All but its few switches take a value.
    valued: /^(?!-[itd]+$|--(?:rm|init|interactive|tty|read-only|privileged|quiet)$)/,
    open: openImage,
    pin: ':VERSION',
  },
];

/** A command line without the `cmd /c` and the `.cmd` that Windows needs. */
export function launchWords([command = '', ...args]: string[]): string[] {
  if (programName(command) === 'cmd' && args[0]?.toLowerCase() === '/c') {
    return args.slice(1).flatMap((word, index) => (index === 0 ? word.split(' ') : word));
  }
  return [command.replace(/^(\w+)\.(?:cmd|exe)$/i, '$1'), ...args];
}

export function unpinnedLaunch(commandLine: string[]): Unpinned | undefined {
  const found = findLaunch(commandLine);
  const name = found?.launcher.open(found.launch.spec);
  if (!found || name === undefined) return undefined;
  const { start, launcher } = found;
  if (name === '') return { launcher: start, example: 'a commit after the URL' };
  return {
    launcher: start,
    name,
    example: `\`${name}${launcher.pin}\` and the version that you have reviewed`,
  };
}

export function launchIn(commandLine: string[]): PackageLaunch | undefined {
  return findLaunch(commandLine)?.launch;
}

/** A launcher may stand anywhere: behind `env`, a secrets manager or a shell's `-c`. */
function findLaunch(
  commandLine: string[],
): { start: string; launcher: Launcher; launch: PackageLaunch } | undefined {
  const words = commandLine.flatMap((word) => word.split(/[\s"']+/)).filter(Boolean);
  for (const [index, word] of words.entries()) {
    const following = `${[programName(word), ...words.slice(index + 1, index + 3)].join(' ')} `;
    for (const launcher of LAUNCHERS) {
      const start = launcher.starts.find((known) => following.startsWith(`${known} `));
      if (!start) continue;
      const found = packageIn(words.slice(index + start.split(' ').length), launcher);
      // A launcher at a path of the project's own is another program of that name.
      const wrappers = words.slice(
        0,
        /^\.{0,2}\w*\//.test(word) && !word.startsWith('/') ? index + 1 : index,
      );
      return (
        found && { start, launcher, launch: { registry: launcher.registry, wrappers, ...found } }
      );
    }
  }
  return undefined;
}

function packageIn(
  args: string[],
  { valued, naming }: Launcher,
): Pick<PackageLaunch, 'options' | 'spec' | 'args'> | undefined {
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    const found = (spec: string, length: number): ReturnType<typeof packageIn> => {
      return { options: args.slice(0, index), spec, args: args.slice(index + length) };
    };
    if (!word.startsWith('-')) return found(word, 1);
    // These run what is installed, and fetch nothing.
    if (/^--(?:no|no-install|offline)$/.test(word)) return undefined;
    const [flag = '', ...value] = word.split('=');
    if (naming?.test(flag)) {
      const next = args[index + 1];
      if (value.length > 0) return found(value.join('='), 1);
      return next === undefined ? undefined : found(next, 2);
    }
    if (value.length === 0 && valued.test(flag)) index++;
  }
  return undefined;
}
