import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';

const require = createRequire(import.meta.url);

/** Loaded on first use: most runs read no frontmatter, and an import would cost each of them. */
export function yaml(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}
