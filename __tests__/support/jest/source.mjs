// Jest would load and warm up all of src/ again for each test file, in a sandbox that slows it down.
// So Node itself loads it, once for each worker, and an import in a test is passed on to Node.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, buildSync } from 'esbuild';

const SOURCE = fileURLToPath(new URL('../../../src/', import.meta.url));

export const isSource = (file) => file.startsWith(SOURCE);

/** Writes each module of src/ to `outdir`, without its types. */
export async function compileSource(outdir) {
  const entryPoints = [path.join(SOURCE, '**/*.ts')];
  await build({ entryPoints, outdir, outbase: SOURCE, sourcemap: true, sourcesContent: false });
}

/** The text of a module that hands on the exports of one in src/. */
export function forwarderTo(file) {
  const { metafile } = buildSync({
    entryPoints: [file],
    format: 'esm',
    metafile: true,
    write: false,
  });
  const [{ exports }] = Object.values(metafile.outputs);
  const name = path.relative(SOURCE, file).replace(/\.ts$/, '.js');
  return `export const { ${exports.join(', ')} } = await importSource(${JSON.stringify(name)});`;
}

export function importSource(name) {
  // So that a stack names the lines of src/.
  process.setSourceMapsEnabled(true);
  return import(pathToFileURL(path.join(process.env.CHECKREIN_MODULES, name)).href);
}
