import { transformSync } from 'esbuild';

/** Strips the types. `npm run typecheck` is what checks them. */
export default {
  process: (text, sourcefile) =>
    transformSync(text, { sourcefile, loader: 'ts', sourcemap: true, sourcesContent: false }),
};
