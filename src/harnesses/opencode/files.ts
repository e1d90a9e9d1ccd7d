import type { ConfigFile } from '../config-file.js';

export const OUR_CONFIG = '.opencode/opencode.json';

/** In the order in which OpenCode merges them. */
export const CONFIGS = ['opencode.json', 'opencode.jsonc', OUR_CONFIG, '.opencode/opencode.jsonc'];

export const files: ConfigFile[] = CONFIGS.map((path) => ({
  path,
  format: 'json',
  rejects: [],
  consequence: 'does not load the project',
  // OpenCode rewrites a file that lacks this key.
  initial: { $schema: 'https://opencode.ai/config.json' },
  shorthand: { path: ['permission'], key: '*' },
}));
