import { valueAt, type Value } from '../../files/documents/value.js';
import type { ConfigFile } from '../config-file.js';

export const SETTINGS = '.zed/settings.json';

export const files: ConfigFile[] = [
  {
    path: SETTINGS,
    format: 'json',
    rejects: [],
    consequence: 'ignores the whole file',
    concernsAgent,
  },
];

function concernsAgent(settings: Value | undefined): boolean {
  return ['context_servers', 'agent'].some((key) => valueAt(settings, [key]) !== undefined);
}
