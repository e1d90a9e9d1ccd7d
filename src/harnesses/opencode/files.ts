import type { ConfigFile } from '../config-file.js';
import { repetitionsIn } from './repeated.js';
import { validateAgent, validateConfig } from './validate.js';

export const OUR_CONFIG = '.opencode/opencode.json';
export const AGENT_FILES = '.opencode/{agent,agents,mode,modes}/**/*.md';

/** In the order in which OpenCode merges them. */
export const CONFIGS = ['opencode.json', 'opencode.jsonc', OUR_CONFIG, '.opencode/opencode.jsonc'];

/** What these say can be answered in our file. */
export const UP_TO_OURS = CONFIGS.slice(0, CONFIGS.indexOf(OUR_CONFIG) + 1);

const configs: ConfigFile[] = CONFIGS.map((path) => ({
  path,
  format: 'json',
  rejects: [],
  consequence: 'does not load the project',
  validate: validateConfig,
  // OpenCode rewrites a file that lacks this key.
  initial: { $schema: 'https://opencode.ai/config.json' },
  shorthand: { path: ['permission'], key: '*' },
  auxiliaries: path === OUR_CONFIG ? repetitionsIn(CONFIGS) : undefined,
}));

export const files: ConfigFile[] = [
  ...configs,
  {
    path: AGENT_FILES,
    format: 'frontmatter',
    rejects: [],
    consequence: 'does not load the project',
    validate: validateAgent,
    lenient: true,
  },
];
