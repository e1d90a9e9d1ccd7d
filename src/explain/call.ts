import { posix } from 'node:path';
import type { Site } from '../guard/model.js';
import type { PlainCall } from '../harnesses/prediction/model.js';

/** A command, a path or `server:tool` as a person writes it. Undefined when it is not one. */
export function callOf(kind: PlainCall['kind'], text: string, site: Site): PlainCall | undefined {
  if (text.trim() === '') return undefined;
  if (kind === 'command') return { kind, script: text };
  if (kind !== 'mcp') {
    return { kind, path: /^~(?:\/|$)/.test(text) ? posix.join(site.home, text.slice(1)) : text };
  }
  const [, server, tool] = /^([^:]+):(.+)$/s.exec(text) ?? [];
  return server && tool ? { kind, server, tool } : undefined;
}
