import type { Server, Template, Transport } from '../../model/policy.js';
import { mentions, readFields, type Form, type Values } from '../forms/fields.js';
import {
  namedSpots,
  placeOf,
  refuse,
  within,
  type Objection,
  type SourceSpot,
} from '../forms/spot.js';
import {
  FLAG,
  HARNESS_LIST,
  harnessIds,
  MILLISECONDS,
  oneOf,
  STRING,
  STRINGS,
  TABLE,
  TEXT,
} from '../forms/value-types.js';
import { readSetting, readTemplate } from './references.js';
import { misplacedSetting } from './top-level.js';

const TRANSPORT = oneOf(['stdio', 'http', 'sse']);

export const SERVER = {
  noun: 'A server',
  fields: {
    command: { ...TEXT, description: 'The program to start.', example: 'command = "npx"' },
    args: {
      ...STRINGS,
      description: 'Its arguments.',
      example: 'args = ["-y", "PACKAGE@VERSION"]',
    },
    env: {
      ...TABLE,
      description: 'Its environment variables.',
      example: 'env = { API_KEY = "${API_KEY}" }',
    },
    url: {
      ...TEXT,
      description: 'The address of a remote server.',
      example: 'url = "https://mcp.example.com/mcp"',
    },
    headers: {
      ...TABLE,
      description: 'The headers sent to it.',
      example: 'headers = { Authorization = "Bearer ${API_KEY}" }',
    },
    transport: {
      ...TRANSPORT,
      description: 'By default, http with a url and stdio with a command.',
      example: 'transport = "sse"',
    },
    type: { ...TRANSPORT, description: 'Another name for transport.', example: 'type = "sse"' },
    enabled: { ...FLAG, description: 'Whether agents start it.', example: 'enabled = false' },
    timeout: { ...MILLISECONDS, description: 'In milliseconds.', example: 'timeout = 30000' },
    harnesses: {
      ...HARNESS_LIST,
      description: 'The agents that get it. By default, all that are listed.',
      example: 'harnesses = ["claude"]',
    },
    description: { ...STRING, description: 'A note for readers.', example: 'description = "Docs"' },
    source: { ...STRING, description: 'Where it came from.', example: 'source = "registry"' },
  },
  misplaced: misplacedSetting,
} satisfies Form;

export type ServerValues = Values<typeof SERVER.fields>;

/** How one file format spells a server's strings. */
export interface ServerSyntax {
  /** The command, an argument or the URL. */
  text(spot: SourceSpot, text: string): Template;
  /** The value of a variable or a header. Undefined leaves it out. */
  setting(spot: SourceSpot): Template | undefined;
}

const LOCAL_KEYS = ['command', 'args', 'env'] as const;
const REMOTE_KEYS = ['url', 'headers'] as const;

export function readServer(name: string, spot: SourceSpot): Server | undefined {
  const values = readFields(spot, SERVER);
  if (!values) return undefined;

  const transport = transportOf(values);
  const local = transport === 'stdio';
  if (!mentions(spot, SERVER, local ? 'command' : 'url')) {
    // With a misspelt or mistyped `url`, the missing command is not a second mistake.
    const explained = !values.type && !values.transport && mentions(spot, SERVER, 'url');
    return explained ? undefined : refuse(spot, nothingToReach(values));
  }

  for (const key of local ? REMOTE_KEYS : LOCAL_KEYS) {
    if (Object.keys(values[key] ?? '').length === 0) continue;
    refuse(within(spot, key), {
      message: `\`${key}\` does nothing in a server that is reached by ${transport}.`,
      repair: 'Give a server either `command`, `args` and `env`, or `url` and `headers`.',
    });
  }
  return buildServer(name, spot, values, { text: readTemplate, setting: readSetting });
}

export function transportOf(values: ServerValues): Transport {
  return values.type ?? values.transport ?? (values.url === undefined ? 'stdio' : 'http');
}

export function nothingToReach(values: ServerValues): Objection {
  const stated = values.type ?? values.transport;
  const { command, url } = SERVER.fields;
  if (stated === undefined) {
    return {
      message: 'A server needs a `command` or a `url`.',
      repair: `Add \`${command.example}\` or \`${url.example}\`.`,
    };
  }
  const [key, { example }] = stated === 'stdio' ? ['command', command] : ['url', url];
  return {
    message: `A server that is reached by ${stated} needs \`${key}\`.`,
    repair: `Add \`${example}\`, or correct its \`transport\`.`,
  };
}

/** A server from valid fields of any format. It takes only those that its transport uses. */
export function buildServer(
  name: string,
  spot: SourceSpot,
  values: ServerValues,
  syntax: ServerSyntax,
): Server {
  const { command, args, url, enabled, timeout, harnesses } = values;
  const server: Server = {
    name,
    transport: transportOf(values),
    env: new Map(),
    headers: new Map(),
    ...(enabled !== undefined && { enabled }),
    ...(timeout !== undefined && { timeout }),
    ...(harnesses && { harnesses: harnessIds(harnesses) }),
    origin: placeOf(spot),
  };
  refuse(spot, serverNameRefusal(name));

  if (server.transport === 'stdio') {
    if (command) server.command = syntax.text(within(spot, 'command'), command);
    if (args) server.args = args.map((arg, at) => syntax.text(within(spot, 'args', at), arg));
    server.env = readSettings(within(spot, 'env'), syntax, variableNameRefusal);
  } else {
    if (url) server.url = syntax.text(within(spot, 'url'), url);
    if (url) refuse(within(spot, 'url'), urlRefusal(url));
    server.headers = readSettings(within(spot, 'headers'), syntax, headerNameRefusal);
  }
  return server;
}

function readSettings(
  table: SourceSpot,
  syntax: ServerSyntax,
  nameRefusal: (name: string) => Objection | undefined,
): Map<string, Template> {
  const settings = new Map<string, Template>();
  for (const [name, spot] of namedSpots(table)) {
    refuse(spot, nameRefusal(name));
    const template = syntax.setting(spot);
    if (template) settings.set(name, template);
  }
  return settings;
}

function serverNameRefusal(name: string): Objection | undefined {
  if (name.trim() !== '') return undefined;
  return { message: 'A server needs a name.', repair: 'Write it like `[servers.github]`.' };
}

function variableNameRefusal(name: string): Objection | undefined {
  if (/^[^=\0]+$/.test(name)) return undefined;
  return {
    message: 'The name of an environment variable cannot be empty or hold `=`.',
    repair: `Write it like \`${SERVER.fields.env.example}\`.`,
  };
}

function headerNameRefusal(name: string): Objection | undefined {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return undefined;
  return {
    message: 'This is not the name of an HTTP header, which has no space, colon or accent.',
    repair: `Write it like \`${SERVER.fields.headers.example}\`.`,
  };
}

function urlRefusal(url: string): Objection | undefined {
  if (/^(?:https?:\/\/\S|\$?\{)/i.test(url)) return undefined;
  return {
    message: '`url` must start with `https://` or `http://`.',
    repair: `Write it like \`${SERVER.fields.url.example}\`.`,
  };
}
