import { parseDocument } from '../../../files/documents/parse.js';
import { Failure } from '../../../lib/failure.js';
import { templatesOf } from '../../../harnesses/common/servers/limits.js';
import { CATALOGUE } from '../../mcp/catalogue.js';
import { declare, type Declaration } from '../../mcp/declaration.js';
import { policyChange } from '../../mcp/policy-change.js';
import { serverTable, withServers } from '../../../policy/edit.js';
import { POLICY_FILE } from '../../../model/policy.js';
import { referencesIn } from '../../../model/template.js';
import { renderTable } from '../../../lib/output/table.js';
import { findSecrets } from '../../../files/secrets/find.js';
import { listed } from '../../../lib/text/plural.js';
import { writeChanges } from '../../../files/workspace/write.js';
import type { Command } from './command.js';
import { harnessNamed } from './harness-option.js';
import { loadedProject } from './loaded-project.js';

export const mcpAdd: Command = {
  operands: 'NAME [-- COMMAND...]',
  description: `Declares a server in ${POLICY_FILE}: one of your own, or one of the catalogue, which has ${listed([...CATALOGUE.keys()])}.`,
  options: {
    url: { value: 'URL', help: 'The address of a remote server' },
    transport: { value: 'KIND', choices: ['http', 'sse'], help: "The remote server's transport" },
    header: { value: "'NAME: VALUE'", repeatable: true, help: 'A header to send to it' },
    env: {
      value: 'NAME=VAR',
      repeatable: true,
      help: "Read the server's NAME from the variable VAR",
    },
    harness: { value: 'ID', repeatable: true, help: 'Give the server only to this agent' },
  },
  examples: [
    'checkrein mcp add everything',
    'checkrein mcp add github --env GITHUB_PERSONAL_ACCESS_TOKEN=MY_GITHUB_TOKEN',
    'checkrein mcp add docs --url https://mcp.example.com/mcp',
    'checkrein mcp add db --env DATABASE_URL -- node scripts/db-server.js',
  ],

  run(invocation, terminal) {
    const [name, ...stray] = invocation.operands;
    if (name === undefined) throw new Failure(`Name a server.\n\n${catalogueTable()}`);
    if (stray.length > 0) throw new Failure('Name one server, and put its command after `--`.');

    const declaration = declare({
      name,
      url: invocation.value('url'),
      command: invocation.trailing,
      speaksSse: invocation.value('transport') === 'sse',
      env: invocation.values('env'),
      headers: invocation.values('header'),
    });
    const harnesses = invocation.values('harness').map(harnessNamed);
    const server = { ...declaration.connection, name, ...(harnesses.length > 0 && { harnesses }) };
    const table = serverTable(server);
    refuseCredentials(table);

    const project = loadedProject(terminal);
    const taken = project.policy.servers.find((declared) => declared.name === name);
    if (taken) {
      terminal.warn(`${taken.origin.file} already declares the server \`${name}\`.`);
      return 1;
    }

    const { changes, edited } = policyChange(project, (text) => withServers(text, [server]));
    writeChanges(terminal.directory, changes);

    terminal.print([`Added to ${POLICY_FILE}:\n\n${table}`, ...nextSteps(declaration)].join('\n'));
    for (const gap of edited.compiled.gaps) {
      if (gap.kind === 'server' && gap.name === name) terminal.warn(`${gap.reason} ${gap.repair}`);
    }
    return 0;
  },
};

function catalogueTable(): string {
  const rows = [...CATALOGUE].map(([name, { summary }]) => [name, summary]);
  return renderTable(['Catalogue', 'For'], rows);
}

function refuseCredentials(table: string): void {
  const { document } = parseDocument('toml', table);
  const [secret] = document ? findSecrets(document) : [];
  if (!secret) return;
  throw new Failure(
    `That would put a credential into ${POLICY_FILE}: ${secret.description}. ` +
      "Export it, and write `'${NAME}'` in its place, with the single quotes.",
  );
}

function nextSteps({ connection, entry, credentialIn }: Declaration): string[] {
  const references = templatesOf(connection).flatMap(([, template]) => referencesIn(template));
  const needed = references.filter(({ fallback }) => fallback === undefined);
  const settings = [...new Set(needed.map(({ variable }) => variable))].map((variable) =>
    variable === credentialIn
      ? `Set ${variable} to ${entry?.credential?.about}`
      : `Set ${variable} in the shell that starts your agent.`,
  );
  return [
    ...settings,
    ...(entry ? [`Its options: ${entry.readme}`] : []),
    'Run `checkrein sync`, then `checkrein mcp doctor`.',
  ];
}
