import { tableOf, valueAt, type Table, type Value } from '../../files/documents/value.js';
import type { Connection, Template } from '../../model/policy.js';
import { renderTemplate } from '../../model/template.js';
import { templatesOf } from '../common/servers/limits.js';
import { entryReader, toReading, typedTransport } from '../common/servers/reading.js';
import { templateTable } from '../common/servers/usual.js';
import type { ReferenceSyntax, Refusal, ServerDialect, ServerReading } from '../harness.js';
import { CONFIGS, OUR_CONFIG } from './files.js';

const references: ReferenceSyntax = {
  pattern: /\{env:(?<variable>[A-Za-z_]\w*)\}/g,
  spell: ({ variable }) => `{env:${variable}}`,
  fallbacks: false,
};

export const servers: ServerDialect = {
  tables: () => CONFIGS.map((file) => ({ file, path: ['mcp'] })),
  target: { file: OUR_CONFIG, path: ['mcp'] },
  merges: true,
  canDisable: true,
  references,
  refusal,
  render,
  read,
};

function refusal(_name: string, connection: Connection): Refusal | undefined {
  const readsFile = (part: Template[number]): boolean =>
    typeof part === 'string' && /\{file:[^{}]+\}/.test(part);
  const [field] = templatesOf(connection).find(([, text]) => text.some(readsFile)) ?? [];
  if (field === undefined) return undefined;
  return {
    reason: `OpenCode would replace \`{file:…}\` in \`${field}\` with that file's contents.`,
    repair: 'Pass the value in a variable instead.',
  };
}

function render({ transport, command, args = [], env, url, headers, ...rest }: Connection): Table {
  const spell = (template: Template): string => renderTemplate(template, references.spell);
  return tableOf([
    ['type', transport === 'stdio' ? 'local' : 'remote'],
    ['command', command && [command, ...args].map(spell)],
    ['environment', templateTable(env, spell)],
    ['url', url && spell(url)],
    ['headers', templateTable(headers, spell)],
    ['enabled', rest.enabled],
    ['timeout', rest.timeout],
  ]);
}

function read(entry: Value): ServerReading {
  const reader = entryReader(entry, references);
  const words = reader.texts('command');
  const transport = typedTransport(entry, 'type', { local: 'stdio', remote: 'either' }, undefined);
  const isDisabled = valueAt(entry, ['disabled']) === true;

  return toReading({
    transport: transport.at.length > 0 ? transport : { content: undefined, at: [] },
    command: words && { content: words.content?.[0], at: words.at },
    args: words && { content: words.content?.slice(1), at: words.at },
    url: reader.text('url'),
    env: reader.table('environment'),
    headers: reader.table('headers'),
    enabled: isDisabled ? reader.enabled('disabled', false) : reader.enabled('enabled', true),
    timeout: reader.timeout('timeout', 1),
  });
}
