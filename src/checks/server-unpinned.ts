import { audited } from './audit/context.js';
import { runningServers } from './audit/holdings.js';
import { unpinnedLaunch } from './audit/launchers.js';
import type { Place } from '../files/documents/model.js';
import { valueAt } from '../files/documents/value.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Connection } from '../model/policy.js';
import { renderTemplate } from '../model/template.js';
import { valueIn } from '../files/workspace/document.js';
import type { Workspace } from '../files/workspace/workspace.js';
import type { Check, Draft } from './check.js';

interface DeclaredServer {
  name: string;
  connection: Connection;
  at: Place;
  harness?: HarnessId;
}

export const serverUnpinned: Check = {
  severity: 'notice',
  summary: 'A server launches whatever version is newest.',
  help: `\`npx\`, \`uvx\` and \`docker run\` fetch the newest release unless told otherwise. Each new release then runs on \
every developer's machine, with their credentials and without review, and may rename the tools that rules are about.

Name a version. A package that the project's \`package.json\` depends on is pinned there, and is not reported.`,

  run(project) {
    const stated = new Set(project.policy.servers.map(({ name }) => name));
    const servers: DeclaredServer[] = [
      ...project.policy.servers.map((server) => ({
        name: server.name,
        connection: server,
        at: server.origin,
      })),
      ...audited(project).flatMap((setup) =>
        runningServers({
          ...setup,
          servers: setup.servers.filter(({ name }) => !stated.has(name)),
        }).map((server) => ({ ...server, harness: setup.harness.id })),
      ),
    ];
    // The copies of one server in several harnesses make one finding.
    const drafts = servers.flatMap((server) => draftFor(project.workspace, server));
    return [
      ...new Map(drafts.toReversed().map((draft) => [draft.message, draft])).values(),
    ].reverse();
  },
};

function draftFor(
  workspace: Workspace,
  { name, connection, at, harness }: DeclaredServer,
): Draft[] {
  const { command, args = [], enabled } = connection;
  if (!command || enabled === false) return [];
  const words = [command, ...args].map((word) => renderTemplate(word));
  const found = unpinnedLaunch(words);
  if (!found) return [];
  if (found.name && words.includes(found.name) && isDependency(workspace, found.name)) return [];

  const fetched = found.name ? `\`${found.name}\`` : 'a repository';
  return [
    {
      at,
      ...(harness && { harness }),
      server: name,
      message: `The server \`${name}\` runs whichever version of ${fetched} is newest when \`${found.launcher}\` fetches it.`,
      repair: `Pin it, with ${found.example}.`,
    },
  ];
}

function isDependency(workspace: Workspace, name: string): boolean {
  const value = valueIn(workspace, 'package.json', 'json');
  return ['dependencies', 'devDependencies'].some(
    (key) => valueAt(value, [key, name]) !== undefined,
  );
}
