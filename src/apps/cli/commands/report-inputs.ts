import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure } from '../../../lib/failure.js';
import { decodeText } from '../../../files/workspace/text.js';
import type { Standing } from '../../../reports/fleet/model.js';
import { standingOf } from '../../../reports/fleet/standing.js';

const REPOSITORY = /^[\w.-]+(?:\/[\w.-]+)+$/;

/** Reads the named reports, and every `.json` file at any depth of the named folders. */
export function readStandings(
  directory: string,
  paths: string[],
  mayBeAbsent: boolean,
): Standing[] {
  const files = paths.flatMap((path) => {
    const stats = statSync(resolve(directory, path), { throwIfNoEntry: false });
    if (stats === undefined && !mayBeAbsent)
      throw new Failure(`There is no file or folder ${path}.`);
    if (!stats?.isDirectory()) return stats ? [path] : [];

    return readdirSync(resolve(directory, path), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(path, name))
      .filter((file) => statSync(resolve(directory, file), { throwIfNoEntry: false })?.isFile());
  });
  return files.map((file) => standingOf(file, decodeText(readFileSync(resolve(directory, file)))));
}

/** The repositories that `--expect` names: in a file, or on the command line. */
export function readExpected(directory: string, list: string): string[] {
  const path = resolve(directory, list);
  const isFile = isReadable(path);
  const text = isFile ? decodeText(readFileSync(path)) : list;
  if (text === undefined) throw new Failure(`${list} is not UTF-8 text. Save it as UTF-8.`);

  // Reading past quotes and brackets makes a JSON array of names a list too.
  const names = text.replace(/#.*/g, '').match(/[^\s,"[\]]+/g) ?? [];
  const stranger = names.find((name) => !REPOSITORY.test(name));
  if (stranger !== undefined && !isFile) {
    throw new Failure(`--expect ${stranger} is neither a file nor a repository such as acme/app.`);
  }
  if (stranger !== undefined) {
    throw new Failure(`${list} holds ${stranger}. List repositories as acme/app, one a line.`);
  }
  if (names.length === 0) throw new Failure('The list given to --expect names no repository.');
  return names;
}

/** A pipe counts, so that the list can come from `<(command)`. */
function isReadable(path: string): boolean {
  return existsSync(path) && !statSync(path).isDirectory();
}
