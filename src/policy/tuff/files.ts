import { posix } from 'node:path';
import type { CarriedFile } from '../../model/skill.js';
import type { Confinement } from '../paths.js';
import { itemSpots, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';

/** The `files` of a manifest, under the names that Tuff installs them by. */
export function readTuffFiles(manifest: SourceSpot, reach: Confinement): CarriedFile[] {
  const sources = new Map<string, string>();

  return readEach(itemSpots(within(manifest, 'files')), (spot) => {
    const file = readTuffPath(spot, reach);
    if (!file) return undefined;

    const earlier = sources.get(file.path);
    sources.set(file.path, file.source);
    if (earlier === undefined) return file;
    if (earlier === file.source) return undefined;
    return refuse(spot, {
      message: `This and ${earlier} would be installed as one file, since a leading \`src/\` is dropped.`,
      repair: 'Rename one of them.',
    });
  });
}

/** A regular file in the manifest's folder. */
export function readTuffPath(
  spot: SourceSpot,
  { workspace }: Confinement,
): CarriedFile | undefined {
  const written = spot.value;
  if (typeof written !== 'string') return undefined;
  if (/^(?:\/|[A-Za-z]:)|[\\\0]/.test(written) || written.split('/').includes('..')) {
    return refuse(spot, {
      message: 'A manifest names only files below its own folder, with `/` and no `..`.',
      repair: 'Move the file there, and write its relative path.',
    });
  }

  const relative = posix.normalize(written);
  const folder = posix.dirname(spot.file);
  const source = posix.join(folder, relative);
  const isPlain =
    workspace.realPath(source) === posix.join(workspace.realPath(folder) ?? '', relative);
  if (!isPlain || workspace.kind(source) !== 'file') {
    return refuse(spot, {
      message: isPlain ? 'There is no such file.' : 'A manifest cannot name a link.',
      repair: "Name a regular file. The path starts at the manifest's folder.",
    });
  }

  const read = workspace.bytes(source);
  if (read.status === 'refused') spot.problems.push(read.problem);
  return { path: relative.replace(/^src\//, ''), source };
}
