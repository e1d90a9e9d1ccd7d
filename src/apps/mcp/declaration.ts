import { Failure } from '../../lib/failure.js';
import type { Connection, Template } from '../../model/policy.js';
import { parseTemplate } from '../../model/template.js';
import { looksGenerated } from '../../lib/tokens/generated.js';
import { listed } from '../../lib/text/plural.js';
import { CATALOGUE, type CatalogueEntry, type Credential } from './catalogue.js';

/** What `mcp add` was asked for, as typed. No error repeats it, since it may hold a secret. */
export interface Wish {
  name: string;
  url?: string;
  command: string[];
  speaksSse: boolean;
  env: string[];
  headers: string[];
}

export interface Declaration {
  connection: Connection;
  /** For a server of the catalogue. */
  entry?: CatalogueEntry;
  /** The variable that holds the entry's credential. */
  credentialIn?: string;
}

export function declare(wish: Wish): Declaration {
  const isOwn = wish.url !== undefined || wish.command.length > 0;
  if (wish.url !== undefined && wish.command.length > 0) {
    throw new Failure('Give either `--url` or a command after `--`, and not both.');
  }

  const entry = isOwn ? undefined : catalogueEntry(wish.name);
  const own = wish.url === undefined ? { command: wish.command } : { url: wish.url };
  const launch = entry?.launch ?? own;
  const sources = new Map(wish.env.map(parseSource));
  const credential = entry?.credential;
  const credentialIn = credential && takeSource(sources, credential);

  if ('command' in launch) {
    if (credential && credentialIn) sources.set(credential.name, credentialIn);
    return { connection: localConnection(launch.command, sources, wish), entry, credentialIn };
  }
  const bearer = credentialIn ? [`Authorization: Bearer \${${credentialIn}}`] : [];
  const headers = [...bearer, ...wish.headers].map(parseHeader);
  return { connection: remoteConnection(launch.url, headers, sources, wish), entry, credentialIn };
}

function catalogueEntry(name: string): CatalogueEntry {
  const entry = CATALOGUE.get(name);
  if (entry) return entry;
  throw new Failure(
    `The catalogue has no such server. It has ${listed([...CATALOGUE.keys()])}. ` +
      'For another, add `--url URL` or `-- COMMAND`.',
  );
}

/** Upper case tells a variable's name from the value that other tools take in this place. */
function parseSource(text: string): [name: string, variable: string] {
  const [, name, variable = name] = /^(\w+)(?:=\$?\{?([A-Z_][A-Z\d_]*)\}?)?$/.exec(text) ?? [];
  if (name && variable && !looksGenerated(name) && !looksGenerated(variable))
    return [name, variable];
  throw new Failure(
    '`--env NAME=VAR` takes the name of a variable, in upper case, and never its value. ' +
      'Export the value, then write `--env API_KEY=MY_API_KEY`.',
  );
}

function parseHeader(text: string): [name: string, value: Template] {
  const [, name, value] = /^([\w-]+)[:=]\s*(\S.*)$/.exec(text.trim()) ?? [];
  // `Bearer` alone is what a shell leaves of a reference to an unset variable.
  if (name && value && !/^bearer$/i.test(value)) return [name, parseTemplate(value)];
  throw new Failure(
    "Write a header in single quotes: `--header 'Authorization: Bearer ${TOKEN}'`.",
  );
}

/** `--env` may name a credential as its maker does, or by the variable that we would read. */
function takeSource(sources: Map<string, string>, { name, readFrom = name }: Credential): string {
  const variable = sources.get(name) ?? sources.get(readFrom) ?? readFrom;
  sources.delete(name);
  sources.delete(readFrom);
  return variable;
}

function localConnection(words: string[], sources: Map<string, string>, wish: Wish): Connection {
  if (wish.headers.length > 0 || wish.speaksSse) {
    throw new Failure('`--header` and `--transport` are for a server with a URL.');
  }
  const [command, ...args] = words.map((word) => parseTemplate(word));
  return {
    transport: 'stdio',
    command,
    ...(args.length > 0 && { args }),
    env: new Map([...sources].map(([name, variable]) => [name, [{ variable }]])),
    headers: new Map(),
  };
}

function remoteConnection(
  url: string,
  headers: [string, Template][],
  sources: Map<string, string>,
  wish: Wish,
): Connection {
  if (sources.size > 0) {
    throw new Failure(
      'A remote server has no environment for `--env` to set. ' +
        "Send the variable in a header: `--header 'Authorization: Bearer ${TOKEN}'`.",
    );
  }
  return {
    transport: wish.speaksSse ? 'sse' : 'http',
    url: parseTemplate(url),
    env: new Map(),
    headers: new Map(headers),
  };
}
