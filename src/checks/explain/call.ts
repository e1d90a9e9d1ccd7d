import { expandHome, portablePath } from '../../lib/portable-path.js';
import type { PlainCall } from '../../harnesses/common/prediction/model.js';
import type { Site } from '../../model/meaning/actions.js';

/** A command, a path or `server:tool` as a person writes it. Undefined when it is not one. */
export function callOf(kind: PlainCall['kind'], text: string, site: Site): PlainCall | undefined {
  if (text.trim() === '') return undefined;
  if (kind === 'command') return { kind, script: text };
  if (kind !== 'mcp') return { kind, path: portablePath(expandHome(text, site.home)) };
  const [, server, tool] = /^([^:]+):(.+)$/s.exec(text) ?? [];
  return server && tool ? { kind, server, tool } : undefined;
}
