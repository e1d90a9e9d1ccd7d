// Node reads all of a bundle before it runs any, and most runs never call these libraries. Each
// therefore gets a file of its own, behind a stand-in that loads it at its first use. `import()`
// cannot do this, since their callers are synchronous.

export const DEFERRED = ['diff', 'jsonc-parser', 're2js', 'unbash', 'yaml'];

/** The source loads these with `require`, at the time of use, so they need no stand-in. */
const REQUIRED = ['yaml'];

/** The file that a bundle names in place of the package. */
export function deferredFile(name) {
  return REQUIRED.includes(name) ? `${name}.cjs` : `${name}.mjs`;
}

/** A module with the package's functions and classes, each of which forwards to `NAME.cjs`. */
export async function standIn(name) {
  if (REQUIRED.includes(name)) return undefined;
  const exported = Object.entries(await import(name))
    .filter(([key, value]) => typeof value === 'function' && /^(?!default$)\w+$/.test(key))
    .map(([key]) => `export const ${key} = deferred('${key}');\n`);

  return `import { createRequire } from 'node:module';

let library;
const load = () => (library ??= createRequire(import.meta.url)('./${name}.cjs'));
const deferred = (name) =>
  new Proxy(function () {}, {
    apply: (_, self, args) => Reflect.apply(load()[name], self, args),
    construct: (_, args) => Reflect.construct(load()[name], args),
    get: (_, key) => load()[name][key],
  });

${exported.join('')}`;
}
