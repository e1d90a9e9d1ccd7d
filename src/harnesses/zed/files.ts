import type { ConfigFile } from '../config-file.js';

export const SETTINGS = '.zed/settings.json';

export const files: ConfigFile[] = [
  { path: SETTINGS, format: 'json', rejects: [], consequence: 'ignores the whole file' },
];
