import { segmentsBelow } from '../../lib/portable-path.js';
import type { FileAction, Site } from './actions.js';

/** What is written here is meant to be lost. */
const SCRATCH = `/tmp /var/tmp /var/folders /dev/shm /dev/fd /dev/null /dev/zero /dev/random
  /dev/urandom /dev/stdin /dev/stdout /dev/stderr /dev/tty`.split(/\s+/);

/** `/dev/shm` is a folder like any other, and may hold a whole project. */
export function isDevice(path: string): boolean {
  return /^\/dev(?!\/shm(?:\/|$))(?:\/|$)/.test(path);
}

/** Whether an access lands beyond the project and the temporary folder. `real` is where it lands. */
export function isOutside(action: FileAction, real: string, site: Site): boolean {
  if (action.guessed) return false;
  const { files } = site;
  const holds = (folder: string, path = real): boolean => segmentsBelow(folder, path) !== undefined;
  const [root, home] = [files.realPath(site.root), files.realPath(site.home)];

  // To delete the project is to change the folder around it.
  if (action.deletes === 'whole' && (holds(real, root) || holds(real, home))) return true;
  if (holds(root)) return false;
  // A standard stream is a link to wherever it leads.
  if (SCRATCH.some((path) => isDevice(path) && holds(path, action.path))) return false;

  const scratch = [...SCRATCH, ...(site.temp ? [site.temp] : [])]
    .map((folder) => files.realPath(folder))
    .filter((folder) => holds(folder));
  // A home folder that lies in the temporary one is not for losing.
  return scratch.every((folder) => holds(home) && holds(folder, home));
}
