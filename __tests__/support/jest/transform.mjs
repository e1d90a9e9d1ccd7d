import { transformSync } from 'esbuild';
import { forwarderTo, isSource } from './source.mjs';

/** Strips the types. `npm run typecheck` is what checks them. */
export default {
  process: (text, sourcefile) =>
    isSource(sourcefile)
      ? { code: forwarderTo(sourcefile) }
      : transformSync(text, { sourcefile, loader: 'ts', sourcemap: true, sourcesContent: false }),
};
