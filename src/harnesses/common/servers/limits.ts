import { rememberedFor } from '../../../lib/collections/remembered.js';
import type { Connection, Template } from '../../../model/policy.js';
import { referencesIn } from '../../../model/template.js';
import type { Harness, ReferenceSyntax, Refusal } from '../../harness.js';

/** Each piece of text in a connection, under its field's name. Every harness asks about each server. */
export const templatesOf = rememberedFor((connection: Connection): [string, Template][] => {
  const { command, args = [], url, env, headers } = connection;
  const fields: [string, Template][] = command ? [['command', command]] : [];
  for (const word of args) fields.push(['args', word]);
  if (url) fields.push(['url', url]);
  env.forEach((value, name) => fields.push([`env.${name}`, value]));
  headers.forEach((value, name) => fields.push([`headers.${name}`, value]));
  return fields;
});

/** The first use of one of these variables, in the fields whose name starts with `within`. */
export function findVariable(
  connection: Connection,
  variables: string[],
  within = '',
): { field: string; variable: string } | undefined {
  for (const [field, template] of templatesOf(connection)) {
    const used = referencesIn(template).find(({ variable }) => variables.includes(variable));
    if (used && field.startsWith(within)) return { field, variable: used.variable };
  }
  return undefined;
}

/** Why a harness cannot express a server, if it cannot. */
export function serverRefusal(
  harness: Harness,
  name: string,
  connection: Connection,
): Refusal | undefined {
  const { references, refusal } = harness.servers;
  for (const [field, template] of templatesOf(connection)) {
    const found = references && referenceRefusal(harness.name, references, field, template);
    if (found) return found;
  }
  return refusal?.(name, connection);
}

function referenceRefusal(
  harness: string,
  syntax: ReferenceSyntax,
  field: string,
  template: Template,
): Refusal | undefined {
  if (!syntax.fallbacks && referencesIn(template).some(({ fallback }) => fallback !== undefined)) {
    return {
      reason: `${harness} has no fallback for an unset variable, and \`${field}\` uses one.`,
      repair: 'Write a plain `${NAME}` there.',
    };
  }

  // In an argument, `$NAME` is usually meant for a shell, and expanding it early does no harm.
  const literals = field === 'args' ? [] : template.filter((part) => typeof part === 'string');
  if (literals.some((literal) => literal.search(syntax.pattern) >= 0)) {
    return {
      reason: `${harness} would read part of the literal text in \`${field}\` as a variable.`,
      repair: 'Write `${NAME}` if a variable is meant, or pass the whole value in one.',
    };
  }
  return undefined;
}
