import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { shellWord } from '../lib/text/shell-quote.js';
import { distFolder } from '../files/workspace/bundled.js';

// A launcher starts checkrein on a machine that has only Node. It never names the package alone:
// checkrein is on no registry, so that name could be anyone's.

interface InstallRecord {
  packages?: Record<string, { resolved?: string }>;
}

/** Fetches the package from an archive's or a repository's address, which npm 12 must be told it may. */
export function launcherFrom(source: string): string {
  const kind = source.startsWith('git+') ? 'git' : 'remote';
  return `npx --yes --allow-${kind}=root ${shellWord(source)}`;
}

/** For the running copy: from where npm fetched it, or else by its path, as seen from `root`. */
export function ownLauncher(root: string): string {
  const dist = distFolder();
  const source = sourceOf(dirname(dist));
  if (source) return launcherFrom(source);

  const program = join(dist, 'cli/index.js');
  const inside = relative(realpathSync(root), program);
  const path = inside.startsWith(`..${sep}`) || isAbsolute(inside) ? program : inside;
  return `node ${shellWord(path.replaceAll(sep, '/'))}`;
}

/** An address with a login or a query may hold a credential, and is passed over. */
function sourceOf(installed: string): string | undefined {
  try {
    const text = readFileSync(join(dirname(installed), '.package-lock.json'), 'utf8');
    const { packages } = JSON.parse(text) as InstallRecord;
    const { resolved = '' } = packages?.[`node_modules/${basename(installed)}`] ?? {};
    return /^(?:(?:git\+)?https?:\/\/|git\+ssh:\/\/git@)[^@?]+$/.test(resolved)
      ? resolved
      : undefined;
  } catch {
    return undefined; // npm keeps no such record for a clone or a global install.
  }
}
