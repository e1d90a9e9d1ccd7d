// ncc's own minifier keeps the code that nothing uses, and Node would read all of it at every start.
import { minify } from 'terser';

/** Only what is never reached is taken out, so that the rest runs as it was written and tested. */
const PRUNING = {
  defaults: false,
  dead_code: true,
  evaluate: true,
  side_effects: true,
  unused: true,
  passes: 2,
};

export async function minified(text, { esm, keepNames }) {
  const { code } = await minify(text, {
    module: esm,
    compress: { ...PRUNING },
    keep_classnames: true,
    keep_fnames: keepNames,
    // One character beyond ASCII would double the size of the text in memory.
    format: { ascii_only: true },
  });
  return code;
}
