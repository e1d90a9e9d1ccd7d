import type { Connection, Template } from '../model/policy.js';
import { programName } from '../model/programs/name.js';
import { renderTemplate } from '../model/template.js';
import { findVariable, templatesOf } from '../harnesses/common/servers/limits.js';
import { fieldPlace, type NativeServer } from '../harnesses/common/servers/tables.js';
import type { Harness } from '../harnesses/harness.js';
import { auditDrafts, audited, type Audited } from './audit/context.js';
import type { Check, Draft } from './check.js';

/** Programs that expand a variable in their own arguments. */
const EXPANDS_ITSELF =
  /^(?:(?:ba|z|da|fi)?sh|pwsh|powershell|cmd|wsl|cross-env|dotenvx?|mcp-remote(?:@.*)?)$/;

export const referenceUnexpanded: Check = {
  severity: 'warning',
  summary: 'A variable is written in a syntax that this agent does not expand.',
  help: `Every agent has its own spelling: \`\${NAME}\` in Claude Code, \`\${env:NAME}\` in Cursor and VS Code, \`{env:NAME}\` in \
OpenCode, and none at all inside a Codex string. Given another's, the server gets the placeholder for its token, and the login fails.

Write the spelling in the finding, or declare the server in \`checkrein.toml\` and let \`sync\` spell it. \
Arguments that a shell or \`mcp-remote\` expands are not reported. A reference in a setting that expands none is, and so is an input that nothing declares.`,

  run: (project) => [
    ...auditDrafts(project, ({ audit, context }) =>
      audit.unfilled?.(context).map((flaw) => ({ ...flaw, since: '1.1.0' })),
    ),
    ...audited(project).flatMap((setup) =>
      setup.servers
        .flatMap((server) => draftsFor(setup, server))
        .map((draft) => (setup.context.isLinked(draft.at.file) ? throughLink(draft) : draft)),
    ),
  ],
};

/** The other agent that reads the same file may need the spelling that it has. */
function throughLink(draft: Draft): Draft {
  const advice = `If another agent reads this file too, first replace the link ${draft.at.file} with a copy.`;
  return { ...draft, repair: `${draft.repair} ${advice}` };
}

function draftsFor(setup: Audited, server: NativeServer): Draft[] {
  const { connection } = server.reading;
  if (!connection || connection.enabled === false) return [];

  const faults = new Map([...withheld(setup, connection), ...misspelt(setup, connection)]);
  return [...faults].map(([field, fault]) => ({
    at: fieldPlace(server, field),
    harness: setup.harness.id,
    server: server.name,
    field,
    message: `${setup.harness.name} does not expand \`${fault.written}\`, so the server \`${server.name}\` does not get its value in \`${field}\`.`,
    repair: fault.repair,
  }));
}

type FieldFault = [field: string, ForeignReference];

function withheld({ audit }: Audited, connection: Connection): FieldFault[] {
  const used =
    audit.withheld && findVariable(connection, audit.withheld.variables, audit.withheld.within);
  if (!used) return [];
  const repair = 'It withholds this variable even when it is set. Use one of another name.';
  return [[used.field, { written: used.variable, repair }]];
}

function misspelt({ harness }: Audited, connection: Connection): FieldFault[] {
  const { command = [], args = [] } = connection;
  const isScripted = (): boolean =>
    [command, ...args].some((word) => EXPANDS_ITSELF.test(programName(renderTemplate(word))));
  return templatesOf(connection).flatMap(([field, template]): FieldFault[] => {
    const found = foreignReference(harness, field, template);
    return found && !(field === 'args' && isScripted()) ? [[field, found]] : [];
  });
}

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

interface ForeignReference {
  /** Without its fallback, which may be a secret. */
  written: string;
  repair: string;
}

/** The first reference in a field that the harness passes on as it stands, or leaves empty. */
function foreignReference(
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
