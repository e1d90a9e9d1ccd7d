import {
  itemsOf,
  pairsOf,
  tableOf,
  valueAt,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import type { Connection, Template } from '../../model/policy.js';
import { referencesIn, renderTemplate } from '../../model/template.js';
import { templatesOf } from '../common/servers/limits.js';
import { entryReader, toReading } from '../common/servers/reading.js';
import { templateTable } from '../common/servers/usual.js';
import type { Refusal, ServerDialect, ServerReading } from '../harness.js';
import { CONFIG } from './files.js';

const BEARER = 'Bearer ';

// Codex expands nothing inside a string. It has keys that name a variable instead.
export const servers: ServerDialect = {
  tables: () => [{ file: CONFIG, path: ['mcp_servers'] }],
  canDisable: true,
  refusal,
  render,
  read,
};

/** The variable's name, when the template is `prefix` and one plain reference. */
function soleVariable(template: Template, prefix?: string): string | undefined {
  const reference = template.at(-1);
  if (typeof reference !== 'object' || reference.fallback !== undefined) return undefined;
  const fits = prefix ? template.length === 2 && template[0] === prefix : template.length === 1;
  return fits ? reference.variable : undefined;
}

function bearerVariable(header: string, value: Template): string | undefined {
  return header.toLowerCase() === 'authorization' ? soleVariable(value, BEARER) : undefined;
}

function isLiteral([, template]: [string, Template]): boolean {
  return referencesIn(template).length === 0;
}

function refusal(name: string, connection: Connection): Refusal | undefined {
  if (connection.transport === 'sse') {
    return {
      reason: 'Codex does not support the SSE transport.',
      repair: "Use the server's streamable HTTP address, if it has one.",
    };
  }
  if (!/^[\w:@/.-]+$/.test(name)) {
    return {
      reason: 'Codex starts no server whose name holds anything but letters, digits and `_:@/.-`.',
      repair: 'Rename the server.',
    };
  }
  return templatesOf(connection)
    .filter((field) => !isLiteral(field))
    .map(([field, template]) => referenceRefusal(field, template))
    .find(Boolean);
}

function referenceRefusal(field: string, template: Template): Refusal | undefined {
  const name = field.slice(field.indexOf('.') + 1);
  if (field.startsWith('env.')) {
    if (soleVariable(template) === name) return undefined;
    return {
      reason: `Codex passes a variable on only whole and under its own name, and \`${field}\` needs more.`,
      repair: `Write \`${name} = "\${${name}}"\`.`,
    };
  }
  if (field.startsWith('headers.')) {
    if (soleVariable(template) ?? bearerVariable(name, template)) return undefined;
    return {
      reason: `Codex fills a header only from one whole variable, or as a bearer token, and \`${field}\` needs more.`,
      repair: "Put the header's whole value in the variable.",
    };
  }
  return {
    reason: `Codex expands no variable in \`${field}\`.`,
    repair: 'Pass the value in `env` or `headers` instead.',
  };
}

function render({ command, args, env, url, headers, enabled, timeout }: Connection): Table {
  const spell = (template: Template): string => renderTemplate(template);
  const passed = [...env.values()].flatMap((value) => soleVariable(value) ?? []);
  const filled = [...headers].filter(([, value]) => soleVariable(value));
  return tableOf([
    ['command', command && spell(command)],
    ['args', args?.map(spell)],
    ['env_vars', passed.length > 0 ? passed : undefined],
    ['url', url && spell(url)],
    ['bearer_token_env_var', [...headers].map((pair) => bearerVariable(...pair)).find(Boolean)],
    ['enabled', enabled],
    ['tool_timeout_sec', timeout && timeout / 1000],
    ['env', templateTable([...env].filter(isLiteral), spell)],
    ['http_headers', templateTable([...headers].filter(isLiteral), spell)],
    ['env_http_headers', templateTable(filled, (value) => soleVariable(value) ?? '')],
  ]);
}

function read(entry: Value): ServerReading {
  const reader = entryReader(entry, undefined);
  const command = reader.text('command');
  const url = reader.text('url');

  // A literal in `env` wins over the same name in `env_vars`.
  const env = reader.table('env');
  itemsOf(valueAt(entry, ['env_vars'])).forEach((variable, index) => {
    if (typeof variable !== 'string' || env.has(variable)) return;
    env.set(variable, { content: [{ variable }], at: [['env_vars', index]] });
  });

  const headers = reader.table('http_headers');
  for (const [name, variable] of pairsOf(valueAt(entry, ['env_http_headers']))) {
    const content = typeof variable === 'string' ? [{ variable }] : undefined;
    headers.set(name, { content, at: [['env_http_headers', name]] });
  }
  const bearer = valueAt(entry, ['bearer_token_env_var']);
  if (typeof bearer === 'string') {
    const content = [BEARER, { variable: bearer }];
    headers.set('Authorization', { content, at: [['bearer_token_env_var']] });
  }

  const transport = command ? 'stdio' : 'http';
  return toReading({
    transport: { content: command && url ? undefined : transport, at: [] },
    command,
    args: reader.texts('args'),
    url,
    env,
    headers,
    enabled: reader.enabled('enabled', true),
    timeout: reader.timeout('tool_timeout_sec', 1000),
  });
}
