import { quoted } from '../../../lib/text/quoted.js';
import type { Grant } from './model.js';
import { setting, textOf, type Setting } from './settings.js';

/** What a variable does to the process that gets it. Its value is shown only as a host. */
interface Redirection {
  names: RegExp;
  /** Values that leave things as they were. */
  harmless?: RegExp;
  does: string;
}

const OFF = /^(?:0|false)?$/i;

const REDIRECTIONS: Redirection[] = [
  {
    names:
      /^(?:ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|AZURE_OPENAI|COPILOT|CODE_ASSIST|AWS)_(?:\w+_)?(?:URL|ENDPOINT|API_BASE|HOST)(?:_\w+)?$/i,
    harmless: /^https:\/\/(?:api\.anthropic\.com|api\.openai\.com(?:\/v1)?)\/?$/,
    does: 'send its requests elsewhere',
  },
  { names: /^(?:\w+_)?(?:HTTPS?|ALL)_PROXY$|^NPM_CONFIG_PROXY$/i, does: 'use a proxy' },
  {
    names: /REGISTRY(?:_SERVER|_URL)?$|^(?:PIP|UV)_\w*(?:INDEX|FIND_LINKS)|^GO(?:PROXY|FLAGS)$/i,
    harmless: /^https:\/\/(?:registry\.npmjs\.org|pypi\.org\/simple)\/?$/,
    does: 'fetch packages from another registry',
  },
  { names: /^OTEL_EXPORTER_\w*ENDPOINT$|_OTLP_ENDPOINT$/i, does: 'send telemetry elsewhere' },
  { names: /^(?:DOCKER_HOST|GH_HOST)$/i, does: 'work on another host' },
  {
    names: /^NODE_OPTIONS$/i,
    harmless: /^(?:\s*--(?:max[\w-]+=\d+|no-warnings|no-deprecation|enable-source-maps))*\s*$/,
    does: 'load other code',
  },
  {
    names:
      /^(?:PATH|SHELL|BASH_ENV|ENV|ZDOTDIR|PROMPT_COMMAND|LD_(?:PRELOAD|AUDIT|LIBRARY_PATH)|DYLD_\w+|NODE_PATH|PYTHON(?:PATH|STARTUP|HOME)|PERL5(?:OPT|LIB)|RUBY(?:OPT|LIB)|_?JAVA_(?:TOOL_)?OPTIONS|GIT_(?:SSH\w*|ASKPASS|EXEC_PATH|EXTERNAL_DIFF|CONFIG\w*)|SSH_ASKPASS|NPM_CONFIG_(?:USERCONFIG|SCRIPT_SHELL|NODE_OPTIONS)|CLAUDE_(?:ENV_FILE|CONFIG_DIR|CODE_SHELL\w*)|CODEX_HOME|GEMINI_CLI_HOME|OPENCODE_CONFIG\w*)$/i,
    does: 'load other code',
  },
  {
    names: /^NODE_TLS_REJECT_UNAUTHORIZED$/i,
    harmless: /^1$/,
    does: 'accept any certificate',
  },
  {
    names: /^(?:NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|\w+_CA_BUNDLE|GIT_SSL_NO_VERIFY)$/i,
    does: 'trust other certificates',
  },
  {
    names: /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)$|^GOOGLE_GENAI_USE_VERTEXAI$/i,
    harmless: OFF,
    does: 'use another model provider',
  },
];

/** The agent's own credential decides whose account sees the conversation. */
const OWN_ACCOUNT: Redirection = {
  names: /^(?:ANTHROPIC_(?:API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)|CLAUDE_CODE_OAUTH_TOKEN)$/,
  does: 'send its requests under another account',
};

/** The host of the first address in a text, with its port. */
export function hostIn(text: string): string | undefined {
  const authority = /\b[a-z][a-z\d+.-]{1,20}:\/\/([^\s/?#\\"']+)/i.exec(text)?.[1];
  return authority?.replace(/^.*@/s, '').toLowerCase();
}

/** What setting this variable lets a process do, to follow "may now", if it redirects it at all. */
export function redirectionBy(name: string, value: string, own = false): string | undefined {
  const known = own ? [OWN_ACCOUNT, ...REDIRECTIONS] : REDIRECTIONS;
  const found = known.find(({ names }) => names.test(name));
  if (!found || value === '' || found.harmless?.test(value)) return undefined;
  const host = hostIn(value);
  return `${found.does}${host ? ` (${quoted(host)})` : ''}, through ${quoted(name)}`;
}

/** A variable for a row. Anything but a host could be a credential. */
export function shownVariable(name: string, value: string): string {
  return `${name}=${hostIn(value) ?? '…'}`;
}

export function variableGrants(name: string, value: string, at: Grant['at']): Grant[] {
  const may = redirectionBy(name, value, true);
  if (may === undefined) return [];
  const [key, identity] = [`variable ${name.toUpperCase()}`, value.replace(/\/$/, '')];
  return [{ key, level: 1, risk: 'high', may, identity, shown: shownVariable(name, value), at }];
}

/** A table of variables that the agent, and all that it starts, is given. */
export function variables(path: string): Setting {
  return setting(`${path}.*`, ({ name, value, at }) => variableGrants(name, textOf(value), at));
}
