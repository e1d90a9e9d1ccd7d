import { posix } from 'node:path';
import {
  itemsOf,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import type { AuditContext, Flaw } from '../common/audit/model.js';
import { CONFIGS } from './files.js';

const PLUGIN_FOLDERS = ['.opencode/plugins', '.opencode/plugin'];
const FILE_REFERENCE = /\{file:([^{}]+)\}/g;

/** Where a path that a config names is in the project. Undefined when it is not. */
function inProject(config: string, named: string): string | undefined {
  const path = posix.join(posix.dirname(config), named);
  return /^(?:[/~]|\w+:)|[{\\]/.test(named) || path.startsWith('../') ? undefined : path;
}

function stringsIn(value: Value | undefined, path: KeyPath = []): [KeyPath, string][] {
  if (typeof value === 'string') return [[path, value]];
  return [...itemsOf(value).entries(), ...pairsOf(value)].flatMap(([key, item]) =>
    stringsIn(item, [...path, key]),
  );
}

/** OpenCode fills in every `{file:…}` before it parses, and gives up over one that is not there. */
export function missingFiles({ files, isMissing }: AuditContext): Flaw[] {
  const targetsIn = (file: string, text: string): string[] =>
    [...text.matchAll(FILE_REFERENCE)].flatMap(([, named = '']) => inProject(file, named) ?? []);

  return CONFIGS.flatMap((file) =>
    stringsIn(files.value(file))
      .filter(([, text]) => targetsIn(file, text).some(isMissing))
      .map(([path]) => ({
        at: { file, path },
        message:
          'This `{file:…}` names a file that is not here, and without it the project does not load.',
        repair: "Add the file, or correct the path, which starts at the config's own folder.",
      })),
  );
}

/** A plugin is OpenCode's hook, and OpenCode carries on without one that it does not find. */
export function deadPlugins({ files, names, isMissing }: AuditContext): Flaw[] {
  const listed = CONFIGS.flatMap((file) =>
    itemsOf(valueAt(files.value(file), ['plugin'])).flatMap((item, index) => {
      const [named] = [item].flat();
      return typeof named === 'string' ? { named, at: { file, path: ['plugin', index] } } : [];
    }),
  );

  const absent = listed.flatMap(({ named, at }) => {
    const path = named.startsWith('.') ? inProject(at.file, named) : undefined;
    if (path === undefined || !isMissing(path)) return [];
    const message = `The plugin ${path} is not there, and calls go ahead without it.`;
    return { at, message, repair: "Correct the path, which starts at the config's own folder." };
  });

  const listedNames = new Set(listed.map(({ named }) => posix.basename(named)));
  const unloaded = PLUGIN_FOLDERS.flatMap((folder) => {
    const all = names(folder);
    // Beside a plugin that loads, such a module is as likely to be one that the plugin imports.
    const harmless = all.some((name) => /\.[jt]s$/.test(name) && name !== 'checkrein.js');
    return all
      .filter((name) => /(?<!\.test|\.spec)\.[mc]js$/.test(name) && !listedNames.has(name))
      .map((name) => ({
        at: { file: `${folder}/${name}` },
        message: 'Only `.js` and `.ts` files of this folder are loaded, so this is no plugin.',
        repair: 'Rename it to `.js`, or name it under `plugin` in opencode.json.',
        harmless,
      }));
  });
  return [...absent, ...unloaded];
}
