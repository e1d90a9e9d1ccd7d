// Node reads all of a bundle before it runs any, and most runs never call these libraries. Each
// therefore gets a file of its own, behind a stand-in that loads it at its first use. `import()`
// cannot do this, since their callers are synchronous.

export const DEFERRED = [
  '@babel/parser',
  'diff',
  'jsonc-parser',
  'picomatch',
  're2js',
  'unbash',
  'yaml',
];

/** These of Node's own modules take as long to load as a library does. */
const SLOW_BUILTINS = ['node:child_process', 'node:crypto', 'node:v8'];

/** The file that a bundle names in place of the package. */
export const deferredFile = (name) => `${name.replace(/^@(.*)\//, '$1-')}.cjs`;

/** Puts a stand-in wherever a CommonJS bundle requires one of them. */
export function withStandIns(code) {
  const files = DEFERRED.map((name) => `./${deferredFile(name)}`);
  return [...files, ...SLOW_BUILTINS].reduce(
    (text, request) => text.replaceAll(`require("${request}")`, standIn),
    code,
  );
}

/** Something to read a module's exports from. */
function standIn(loading) {
  return `((loaded)=>new Proxy({},{get:(_,key)=>(loaded??=${loading})[key]}))()`;
}
