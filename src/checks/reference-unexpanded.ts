import { audited, type Audited } from './audit/context.js';
import { programName } from './audit/launchers.js';
import { foreignReference } from './audit/references.js';
import { findVariable, templatesOf } from '../harnesses/common/servers/limits.js';
import type { Connection } from '../model/policy.js';
import { renderTemplate } from '../model/template.js';
import type { NativeServer } from '../plan/project/native-servers.js';
import type { Check, Draft } from './check.js';

/** Programs that expand a variable in their own arguments. */
const EXPANDS_ITSELF =
  /^(?:(?:ba|z|da|fi)?sh|pwsh|powershell|cmd|wsl|cross-env|dotenvx?|mcp-remote(?:@.*)?)$/;

export const referenceUnexpanded: Check = {
  severity: 'warning',
  summary: 'A variable is written in a syntax that this harness does not expand.',
  help: `Every agent has its own spelling: \`\${NAME}\` in Claude Code, \`\${env:NAME}\` in Cursor and VS Code, \`{env:NAME}\` in \
OpenCode, and none at all inside a Codex string. Given another's, the server gets the placeholder for its token, and the login fails.

Write the spelling in the finding, or declare the server in \`checkrein.toml\` and let \`sync\` spell it. \
Arguments that a shell or \`mcp-remote\` expands are not reported.`,

  run: (project) =>
    audited(project).flatMap((setup) =>
      setup.servers
        .flatMap((server) => draftsFor(setup, server))
        .map((draft) => (setup.context.isLinked(draft.at.file) ? throughLink(draft) : draft)),
    ),
};

/** The other agent that reads the same file may need the spelling that it has. */
function throughLink(draft: Draft): Draft {
  const advice = `If another agent reads this file too, first replace the link ${draft.at.file} with a copy.`;
  return { ...draft, repair: `${draft.repair} ${advice}` };
}

function draftsFor(setup: Audited, server: NativeServer): Draft[] {
  const { connection, fields } = server.reading;
  if (!connection || connection.enabled === false) return [];

  const spelt = new Map(fields.map(({ name, at }) => [name, at[0] ?? []]));
  const faults = new Map([...withheld(setup, connection), ...misspelt(setup, connection)]);
  return [...faults].map(([field, fault]) => ({
    at: { file: server.at.file, path: [...(server.at.path ?? []), ...(spelt.get(field) ?? [])] },
    harness: setup.harness.id,
    server: server.name,
    field,
    message: `${setup.harness.name} does not expand \`${fault.written}\`, so the server \`${server.name}\` does not get its value in \`${field}\`.`,
    repair: fault.repair,
  }));
}

type FieldFault = [field: string, { written: string; repair: string }];

function withheld({ audit }: Audited, connection: Connection): FieldFault[] {
  const used =
    audit.withheld && findVariable(connection, audit.withheld.variables, audit.withheld.within);
  if (!used) return [];
  const repair = 'It withholds this variable even when it is set. Use one of another name.';
  return [[used.field, { written: used.variable, repair }]];
}

function misspelt({ harness }: Audited, connection: Connection): FieldFault[] {
  const { command = [], args = [] } = connection;
  const isScripted = [command, ...args].some((word) =>
    EXPANDS_ITSELF.test(programName(renderTemplate(word))),
  );
  return templatesOf(connection).flatMap(([field, template]): FieldFault[] => {
    const found =
      field === 'args' && isScripted ? undefined : foreignReference(harness, field, template);
    return found ? [[field, found]] : [];
  });
}
