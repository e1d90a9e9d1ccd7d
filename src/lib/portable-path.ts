// These avoid node:path, whose loops over characters wake the optimising compiler: that alone
// would add a tenth to the time of a hook call.

/** The one spelling that the matcher works with: `C:\app` is `/c/app`, as in Git Bash. */
export function portablePath(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^(?:\/\/\?\/)?([a-z]):(?:\/|$)/i, (_, drive: string) => `/${drive.toLowerCase()}/`);
}

/** Makes a path absolute. Its `..` stay, since what they lead to depends on the links before them. */
export function locate(folder: string, path: string): string {
  const portable = portablePath(path);
  return portable.startsWith('/') ? portable : `${folder}/${portable}`;
}

export function resolvePath(folder: string, path: string): string {
  const segments: string[] = [];
  for (const segment of locate(folder, path).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '');
}

export function baseName(path: string): string {
  return segmentsOf(portablePath(path)).at(-1) ?? '';
}

export function parentOf(path: string): string {
  const end = path.lastIndexOf('/', path.length - 2);
  return end < 0 ? '.' : path.slice(0, end) || '/';
}

/** The segments that lead from `folder` down to `path`, or undefined when it is not inside. */
export function segmentsBelow(folder: string, path: string): string[] | undefined {
  const inside = path === folder || folder === '/' || path.startsWith(`${folder}/`);
  return inside ? segmentsOf(path.slice(folder.length)) : undefined;
}

/** Windows ignores letter case, dots and spaces at the end of a name, and a stream such as `::$DATA`. */
export function asWindowsSeesIt(path: string): string {
  return path.toLowerCase().replace(/(?<=[^/. ])(?:[. ]{1,20}|:[^/]{0,255})(?=\/|$)/g, '');
}

export function expandHome(path: string, home: string): string {
  return /^~(?:$|[/\\])/.test(path) ? home + path.slice(1) : path;
}
