import type { Harness } from '../../harnesses/harness.js';
import type { Template } from '../../model/policy.js';

/**
 * Every harness's spelling of a variable. A bare `$NAME` has to start a word and look like a name,
 * since a password may hold a dollar too, and must not be quoted in a finding.
 */
const ANY_REFERENCE = new RegExp(
  [
    String.raw`\$\{\{ ?\w+\.(?<actions>\w+) ?\}\}`,
    String.raw`\$\{(?:env:|process\.env\.|(?<asked>input:))?(?<braced>[A-Za-z_][\w-]*)(?::-[^{}]*)?\}`,
    String.raw`\{env:(?<prefixed>\w+)(?::-[^{}]*)?\}`,
    String.raw`(?<![^\s=:/])\$(?<bare>[A-Z]+(?:_[A-Z\d]+)+|HOME|PWD|USER|PATH|TOKEN)(?![^\s:/&@])`,
  ].join('|'),
  'g',
);

const PROJECT_FOLDER = /^workspace(?:Folder|Root)$/;

export interface ForeignReference {
  /** Without its fallback, which may be a secret. */
  written: string;
  repair: string;
}

/** The first reference in a field that the harness passes on as it stands, or leaves empty. */
export function foreignReference(
  harness: Harness,
  field: string,
  template: Template,
): ForeignReference | undefined {
  for (const part of template) {
    if (typeof part !== 'string') {
      if (!PROJECT_FOLDER.test(part.variable) || part.fallback !== undefined) continue;
      return { written: `\${${part.variable}}`, repair: repairFor(harness, field, part.variable) };
    }
    if (part.search(ANY_REFERENCE) < 0) continue;
    for (const { 0: text, groups = {} } of part.matchAll(ANY_REFERENCE)) {
      if (harness.audit.placeholders?.test(text)) continue;
      const name = groups.actions ?? groups.braced ?? groups.prefixed ?? groups.bare ?? '';
      const variable =
        groups.asked || name.includes('-') ? name.replaceAll('-', '_').toUpperCase() : name;
      return {
        written: text.replace(/:-.*\}$/s, ':-…}'),
        repair: repairFor(harness, field, variable),
      };
    }
  }
  return undefined;
}

function repairFor({ servers, audit }: Harness, field: string, variable: string): string {
  if (PROJECT_FOLDER.test(variable))
    return "Only editors know it. Write the path from the project's root.";
  if (servers.references) return `Write \`${servers.references.spell({ variable })}\`.`;
  return (
    audit.passVariable?.(field, variable) ??
    'It expands no variable there. Start the server through a script that reads it.'
  );
}
