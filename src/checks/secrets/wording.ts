import type { ProjectSecret } from './in-project.js';
import type { Draft } from '../check.js';

/** The part of a finding that both secret checks share: where it is, and whose it is. */
export function aboutSecret(secret: ProjectSecret): Pick<Draft, 'at' | 'harness' | 'server'> {
  const { file, path, position, harness, server } = secret;
  return { at: { file, path, position }, harness: harness?.id, server };
}

/** "The env value `API_KEY` of the server `search`". */
export function nameOfSecret({ description, server }: ProjectSecret): string {
  const name = server === undefined ? description : `${description} of the server \`${server}\``;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** What to do with the literal, in the syntax that the file's reader expands. */
export function replacementFor({ harness, server }: ProjectSecret): string {
  const syntax = harness?.servers.references;
  if (server === undefined || (harness && !syntax)) {
    return 'take it out of the file and pass it in an environment variable';
  }
  const reference = syntax?.spell({ variable: 'NAME' }) ?? '${NAME}';
  return `move it to an environment variable and write \`${reference}\` here`;
}
