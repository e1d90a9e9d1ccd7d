import { splitAddress } from '../../policy/includes/shared-source.js';

/** The one server that a workflow may fetch from, and the token that it may send there. */
export interface Host {
  serverUrl: string;
  token?: string;
}

/**
 * The repository's address on the host, or undefined when it is somewhere else. A pull request
 * writes `git`, so the result is built anew from the server's address and two plain names.
 */
export function addressOn({ serverUrl }: Host, git: string): string | undefined {
  const server = new URL(serverUrl);
  const { host, path } = splitAddress(git);

  const otherPort =
    /^https?:/.test(git) && (!URL.canParse(git) || new URL(git).port !== server.port);
  const plainNames = /^[\w-][\w.-]*\/(?!\.+$)[\w.-]+$/.test(path);
  if (host !== server.hostname || otherPort || !plainNames) return undefined;
  return `${server.origin}/${path}.git`;
}

/** `env` with git's settings for the host. Arguments would show the token to every process. */
export function hostEnvironment(
  { serverUrl, token }: Host,
  env: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const scope = `http.${new URL(serverUrl).origin}/`;
  const settings: [string, string][] = [
    // After a redirect, git would send the header on to the new address.
    [`${scope}.followRedirects`, 'false'],
  ];
  if (token) {
    const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
    // An empty value drops any header that the runner's own configuration has.
    settings.push([`${scope}.extraHeader`, '']);
    settings.push([`${scope}.extraHeader`, `Authorization: Basic ${credentials}`]);
  }

  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const variables = settings.flatMap(([key, value], at): [string, string][] => [
    [`GIT_CONFIG_KEY_${first + at}`, key],
    [`GIT_CONFIG_VALUE_${first + at}`, value],
  ]);
  return {
    ...env,
    ...Object.fromEntries(variables),
    GIT_CONFIG_COUNT: String(first + settings.length),
    GIT_TERMINAL_PROMPT: '0',
  };
}
