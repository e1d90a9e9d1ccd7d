import {
  canonical,
  isTable,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import type { Connection, Template, Transport } from '../../../model/policy.js';
import { parseTemplate } from '../../../model/template.js';
import type { ReferenceSyntax, ServerField, ServerReading } from '../../harness.js';
import { once } from '../../../lib/collections/remembered.js';

/** A field's content and where it is spelt. The content is undefined when its type is wrong. */
export interface Spelt<Content> {
  content: Content | undefined;
  at: KeyPath[];
}

/** A server entry taken apart by a dialect. A field that the entry lacks is absent. */
export interface EntryParts {
  /** `either` is HTTP, with SSE tried next. No content means that it would not be started. */
  transport: Spelt<Transport | 'either'>;
  command?: Spelt<Template>;
  args?: Spelt<Template[]>;
  url?: Spelt<Template>;
  env: Map<string, Spelt<Template>>;
  headers: Map<string, Spelt<Template>>;
  enabled?: Spelt<boolean>;
  timeout?: Spelt<number>;
}

export interface EntryReader {
  text(key: string): Spelt<Template> | undefined;
  texts(key: string): Spelt<Template[]> | undefined;
  table(key: string): Map<string, Spelt<Template>>;
  /** A switch that is on when the key holds `whenOn`. */
  enabled(key: string, whenOn: boolean): Spelt<boolean> | undefined;
  timeout(key: string, millisecondsPerUnit: number): Spelt<number> | undefined;
}

export function entryReader(entry: Value, syntax: ReferenceSyntax | undefined): EntryReader {
  const template = (value: Value): Template | undefined => {
    if (typeof value !== 'string') return undefined;
    if (syntax) return parseTemplate(value, syntax.pattern);
    return value === '' ? [] : [value];
  };

  const field = <Content>(
    key: string,
    read: (value: Value) => Content | undefined,
  ): Spelt<Content> | undefined => {
    const value = valueAt(entry, [key]);
    return value === undefined ? undefined : { content: read(value), at: [[key]] };
  };

  return {
    text: (key) => field(key, template),
    texts: (key) =>
      field(key, (value) => {
        const words = Array.isArray(value) ? value.map(template) : undefined;
        return words?.every((word) => word !== undefined) ? words : undefined;
      }),
    table: (key) =>
      new Map(
        pairsOf(valueAt(entry, [key])).map(([name, value]) => [
          name,
          { content: template(value), at: [[key, name]] },
        ]),
      ),
    enabled: (key, whenOn) =>
      field(key, (value) => (typeof value === 'boolean' ? value === whenOn : undefined)),
    timeout: (key, unit) =>
      field(key, (value) => (typeof value === 'number' ? Math.round(value * unit) : undefined)),
  };
}

/** The transport that a `type` key names. `untyped` applies to an entry with a URL and no type. */
export function typedTransport(
  entry: Value,
  key: string,
  types: Record<string, Transport | 'either'>,
  untyped: Transport | 'either' | undefined,
): Spelt<Transport | 'either'> {
  const type = valueAt(entry, [key]);
  if (type === undefined) {
    const isLocal = isTable(entry) && Object.hasOwn(entry, 'command');
    return { content: isLocal ? 'stdio' : untyped, at: [] };
  }
  const known = typeof type === 'string' && Object.hasOwn(types, type);
  return { content: known ? types[type] : undefined, at: [[key]] };
}

export function toReading(parts: EntryParts): ServerReading {
  const connection = toConnection(parts);
  return { connection, fields: once(() => toFields(parts, connection)) };
}

function toFields(parts: EntryParts, connection: Connection | undefined): ServerField[] {
  const { content, at } = parts.transport;
  const alsoMeans = connection && content === 'either' ? 'sse' : undefined;
  const fields: ServerField[] = [
    { name: 'transport', meaning: connection?.transport ?? 'none', alsoMeans, at },
  ];
  const add = (name: string, spelt: Spelt<unknown> | undefined): void => {
    if (spelt) fields.push({ name, meaning: canonical(spelt.content as Value), at: spelt.at });
  };

  add('command', parts.command);
  add('args', parts.args ?? { content: [], at: [] });
  add('url', parts.url);
  parts.env.forEach((spelt, name) => add(`env.${name}`, spelt));
  parts.headers.forEach((spelt, name) => add(`headers.${name}`, spelt));
  add('enabled', parts.enabled ?? { content: true, at: [] });
  add('timeout', parts.timeout);
  return fields;
}

function toConnection(parts: EntryParts): Connection | undefined {
  const { content } = parts.transport;
  const transport = content === 'either' ? 'http' : content;
  const common = { enabled: parts.enabled?.content, timeout: parts.timeout?.content };

  if (transport === 'stdio') {
    const command = parts.command?.content;
    if (!command?.length || (parts.args && !parts.args.content)) return undefined;
    const args = parts.args?.content;
    return { transport, command, args, env: contents(parts.env), headers: new Map(), ...common };
  }
  const url = parts.url?.content;
  if (!transport || !url?.length) return undefined;
  return { transport, url, env: new Map(), headers: contents(parts.headers), ...common };
}

function contents(table: Map<string, Spelt<Template>>): Map<string, Template> {
  const found = new Map<string, Template>();
  table.forEach(({ content }, name) => content && found.set(name, content));
  return found;
}
