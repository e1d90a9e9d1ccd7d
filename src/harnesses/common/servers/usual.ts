import { tableOf, type Table, type Value } from '../../../files/documents/value.js';
import type { Connection, Template, Transport } from '../../../model/policy.js';
import { PORTABLE_REFERENCE, portableReference, renderTemplate } from '../../../model/template.js';
import type { ReferenceSyntax, ServerDialect } from '../../harness.js';
import { entryReader, toReading, typedTransport, type EntryParts } from './reading.js';

/** `${NAME}` and `${NAME:-fallback}`. */
export const BRACED: ReferenceSyntax = {
  pattern: PORTABLE_REFERENCE,
  spell: portableReference,
  fallbacks: true,
};

/** The same, and `$NAME` too. */
export const BRACED_OR_BARE: ReferenceSyntax = {
  ...BRACED,
  pattern: new RegExp(`${PORTABLE_REFERENCE.source}|\\$(?<bare>[A-Za-z_]\\w*)`, 'g'),
};

/** `${env:NAME}`, as in VS Code and the editors that follow it. */
export const ENV_PREFIXED: ReferenceSyntax = {
  pattern: /\$\{env:(?<variable>[A-Za-z_]\w*)\}/g,
  spell: ({ variable }) => `\${env:${variable}}`,
  fallbacks: false,
};

/** What those editors fill in besides variables. */
export const EDITOR_PLACEHOLDERS = /^\$\{(?:workspaceFolder\w*|userHome|pathSeparator)\}$/;

/** How a harness varies the usual entry of `command`, `args`, `env`, `url` and `headers`. */
export interface EntryStyle {
  references?: ReferenceSyntax;
  /** The key that names the transport. The default is `type`. */
  typeKey?: string;
  /** What checkrein writes there. A transport that is left out gets no such key. */
  writes: Partial<Record<Transport, string>>;
  /** What the harness accepts there. Absent when it goes by `command` and `url` alone. */
  reads?: Record<string, Transport | 'either'>;
  /** What it makes of a URL with no type. Absent when it drops the entry. */
  untyped?: Transport | 'either';
  /** Milliseconds in one unit of `timeout`, which is a whole number. Absent when it has none. */
  timeoutUnit?: number;
  /** The key that switches an entry off, and the value that leaves it on. */
  toggle?: { key: string; whenOn: boolean };
}

export function usualEntries(
  style: EntryStyle,
): Pick<ServerDialect, 'references' | 'render' | 'read'> {
  return {
    references: style.references,
    render: (connection) => renderEntry(style, connection),
    read: (entry) => toReading(usualParts(style, entry)),
  };
}

export function usualParts(style: EntryStyle, entry: Value): EntryParts {
  const { typeKey = 'type', reads, untyped, toggle, timeoutUnit } = style;
  const read = entryReader(entry, style.references);
  const command = read.text('command');
  return {
    transport: reads
      ? typedTransport(entry, typeKey, reads, untyped)
      : { content: command ? 'stdio' : untyped, at: [] },
    command,
    args: read.texts('args'),
    url: read.text('url'),
    env: read.table('env'),
    headers: read.table('headers'),
    enabled: toggle && read.enabled(toggle.key, toggle.whenOn),
    timeout: timeoutUnit === undefined ? undefined : read.timeout('timeout', timeoutUnit),
  };
}

function renderEntry(style: EntryStyle, connection: Connection): Table {
  const { typeKey = 'type', toggle, timeoutUnit, references } = style;
  const { command, args, url, enabled, timeout } = connection;
  const spell = (template: Template): string => renderTemplate(template, references?.spell);
  return tableOf([
    [typeKey, style.writes[connection.transport]],
    ['command', command && spell(command)],
    ['args', args?.map(spell)],
    ['env', templateTable(connection.env, spell)],
    ['url', url && spell(url)],
    ['headers', templateTable(connection.headers, spell)],
    ['enabled', toggle?.key === 'enabled' ? enabled : undefined],
    ['timeout', timeout && timeoutUnit && Math.ceil(timeout / timeoutUnit)],
  ]);
}

/** Undefined when there is nothing in it, so that no empty table is written. */
export function templateTable(
  templates: Iterable<[string, Template]>,
  spell: (template: Template) => string,
): Table | undefined {
  const pairs = [...templates].map(([name, template]) => [name, spell(template)] as const);
  return pairs.length > 0 ? tableOf(pairs) : undefined;
}
