import type { Connection, Template } from '../../model/policy.js';
import { referencesIn } from '../../model/template.js';
import { MASK } from '../../files/secrets/mask.js';

/** An authorization scheme is no part of the secret, and Codex wants it outside the variable. */
const SCHEME = /^(?:Bearer|Basic|Token) +/i;

/**
 * The connection with a reference in place of each literal credential, and those variables.
 * `copies` are the server's entries in all harnesses, as one may name the variable already.
 */
export function withReferences(
  server: string,
  connection: Connection,
  copies: Connection[],
  mask: (text: string) => string,
): { connection: Connection; variables: string[] } {
  const variables: string[] = [];
  const refer = (name: string): Template => {
    const taken = variables.filter((known) => known.replace(/_\d+$/, '') === name).length;
    const variable = taken === 0 ? name : `${name}_${taken + 1}`;
    variables.push(variable);
    return [{ variable }];
  };
  const holdsSecret = (template: Template): boolean =>
    template.some((part) => typeof part === 'string' && mask(part) !== part);
  const token = variableName(server, 'token');
  const usedElsewhere = (table: 'env' | 'headers', name: string): string | undefined =>
    copies.flatMap((copy) => referencesIn(copy[table].get(name) ?? []))[0]?.variable;

  const inPlace = (template: Template): Template =>
    template.flatMap((part) => {
      if (typeof part !== 'string' || mask(part) === part) return [part];
      const pieces = mask(part).split(MASK);
      return pieces.flatMap((piece, at) => [
        ...(at > 0 ? refer(token) : []),
        ...(piece ? [piece] : []),
      ]);
    });

  // A variable keeps its own name, as Codex cannot rename one.
  const env = [...connection.env].map(
    ([name, value]) =>
      [
        name,
        holdsSecret(value) ? refer(usedElsewhere('env', name) ?? asVariable(name)) : value,
      ] as const,
  );
  const headers = [...connection.headers].map(([name, value]) => {
    if (!holdsSecret(value)) return [name, value] as const;
    const isAuthorization = name.toLowerCase() === 'authorization';
    const [first] = value;
    const scheme = typeof first === 'string' ? (SCHEME.exec(first) ?? []) : [];
    const variable =
      usedElsewhere('headers', name) ?? (isAuthorization ? token : variableName(server, name));
    return [name, [...scheme, ...refer(variable)]] as [string, Template];
  });

  const { command, args, url } = connection;
  return {
    connection: {
      ...connection,
      command: command && inPlace(command),
      args: args?.map(inPlace),
      url: url && inPlace(url),
      env: new Map(env),
      headers: new Map(headers),
    },
    variables,
  };
}

/** With `MCP` in it, so that it is never `GITHUB_TOKEN` or `NPM_TOKEN`, which agents withhold. */
function variableName(server: string, what: string): string {
  return asVariable(
    `${server.replace(/[-_]?mcp$/i, '')}_mcp_${what.replace(/^x-/i, '')}`,
  ).toUpperCase();
}

function asVariable(name: string): string {
  return name.replace(/\W+/g, '_').replace(/^\d/, '_$&');
}
