import type { Place } from './model.js';

/** One string for a file and a key path, to look a place up by. */
export function placeKey({ file, path = [] }: Place): string {
  return `${file}\0${path.join('\0')}`;
}
