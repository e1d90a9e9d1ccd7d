import { expandHome, portablePath } from '../../lib/portable-path.js';
import { listedNames } from '../../lib/text/wording.js';
import type { Site } from '../../model/meaning/actions.js';
import { hostOf } from '../../model/meaning/hosts.js';
import { TOOL_NAMES, type SubjectKind } from '../../model/subject.js';
import type { PlainCall } from '../../harnesses/common/prediction/model.js';

/** How a person writes a call of each kind, and how that is read. */
export const CALL_FORMS: {
  [K in SubjectKind]: { noun: string; read(text: string, site: Site): PlainCall<K> | undefined };
} = {
  command: { noun: 'a command', read: (script) => ({ kind: 'command', script }) },
  read: { noun: 'a path', read: (text, site) => ({ kind: 'read', path: pathIn(text, site) }) },
  edit: { noun: 'a path', read: (text, site) => ({ kind: 'edit', path: pathIn(text, site) }) },
  mcp: {
    noun: 'a tool as `server:tool`',
    read(text) {
      const [, server, tool] = /^([^:]+):(.+)$/s.exec(text) ?? [];
      return server && tool ? { kind: 'mcp', server, tool } : undefined;
    },
  },
  fetch: {
    noun: 'an address or a host',
    read(text) {
      const url = text.includes('://') ? text : `https://${text}`;
      return hostOf(url) && !/\s/.test(url) ? { kind: 'fetch', url } : undefined;
    },
  },
  tool: {
    noun: listedNames(TOOL_NAMES, 'or'),
    read(text) {
      const name = TOOL_NAMES.find((known) => known === text);
      return name && { kind: 'tool', name };
    },
  },
};

/** Undefined when the text names no call of that kind. */
export function callOf(kind: SubjectKind, text: string, site: Site): PlainCall | undefined {
  return text.trim() === '' ? undefined : CALL_FORMS[kind].read(text, site);
}

function pathIn(text: string, { home }: Site): string {
  return portablePath(expandHome(text, home));
}
