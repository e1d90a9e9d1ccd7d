import { templatesOf } from '../../../harnesses/common/servers/limits.js';
import type { Connection, Reference, Template } from '../../../model/policy.js';
import { referencesIn, renderTemplate } from '../../../model/template.js';
import { suspicionOf } from '../../../files/secrets/names.js';
import { scanString } from '../../../files/secrets/scan.js';
import { BASIC_VARIABLES, pickVariables, variableValue } from '../child/environment.js';

/** What `npx`, `uvx` and `docker` need in order to fetch a server from inside a company. */
const FETCHING_VARIABLES = (
  'HTTP_PROXY HTTPS_PROXY NO_PROXY NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR ' +
  'REQUESTS_CA_BUNDLE NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE NPM_CONFIG_USERCONFIG PIP_INDEX_URL ' +
  'UV_DEFAULT_INDEX DOCKER_HOST DOCKER_CONFIG XDG_CACHE_HOME XDG_CONFIG_HOME XDG_RUNTIME_DIR'
).split(' ');

/** Under an innocent name, a value shorter than this is a setting such as `debug`. */
const SHORTEST_HIDDEN_VALUE = 8;

/** A connection with its references filled in. */
export interface Resolved {
  command: string;
  args: string[];
  /** A stdio server's whole environment. */
  env: Map<string, string>;
  url: string;
  headers: Map<string, string>;
  /** What the server was given, and must not be heard repeating. */
  secrets: string[];
}

/** A GitHub runner keeps an action's inputs and its own credentials under these names. */
function valueOf(env: NodeJS.ProcessEnv, { variable, fallback }: Reference): string | undefined {
  const isRunners = /^(?:INPUT|ACTIONS)_/i.test(variable) && env.GITHUB_ACTIONS === 'true';
  return (isRunners ? undefined : variableValue(env, variable)) ?? fallback;
}

function referencesOf(connection: Connection): Reference[] {
  return templatesOf(connection).flatMap(([, template]) => referencesIn(template));
}

export function missingVariables(connection: Connection, env: NodeJS.ProcessEnv): string[] {
  const unset = referencesOf(connection).filter((used) => valueOf(env, used) === undefined);
  return [...new Set(unset.map(({ variable }) => variable))];
}

export function resolveConnection(connection: Connection, env: NodeJS.ProcessEnv): Resolved {
  const fill = (template: Template = []): string =>
    renderTemplate(template, (reference) => valueOf(env, reference) ?? '');
  const fillAll = (table: Map<string, Template>): [string, string][] =>
    [...table].map(([name, template]) => [name, fill(template)]);

  const [command, url] = [fill(connection.command), fill(connection.url)];
  const args = (connection.args ?? []).map((word) => fill(word));
  const [variables, headers] = [fillAll(connection.env), fillAll(connection.headers)];
  const referenced = referencesOf(connection)
    .filter(({ variable }) => !BASIC_VARIABLES.includes(variable))
    .map((reference): [string, string] => [reference.variable, fill([reference])]);
  const query = URL.canParse(url) ? [...new URL(url).searchParams] : [];

  return {
    command,
    args,
    env: new Map([
      ...pickVariables(env, [...BASIC_VARIABLES, ...FETCHING_VARIABLES]),
      ...variables,
    ]),
    url,
    headers: new Map(headers),
    secrets: [
      ...[...referenced, ...variables, ...headers, ...query].flatMap(hiddenParts),
      ...credentialsIn([command, ...args, url].join(' ')),
    ],
  };
}

/** The value, and the token alone when a scheme such as `Bearer` comes before it. */
function hiddenParts([name, value]: [string, string]): string[] {
  if (value.length < SHORTEST_HIDDEN_VALUE && !suspicionOf(name)) return [];
  const [, token] = /^[A-Za-z]+ (\S+)$/.exec(value) ?? [];
  return token === undefined ? [value] : [value, token];
}

function credentialsIn(text: string): string[] {
  return scanString(text).map(({ start, end }) => text.slice(start, end));
}
