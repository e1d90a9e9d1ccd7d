import type { Policy, Server } from '../policy/model.js';
import { referencesIn, renderTemplate } from '../policy/template.js';
import { someOf } from '../policy/wording.js';
import type { Weakening } from './model.js';

const LONGEST_TARGET = 120;

/** The servers that agents did not have, and those that now run or reach something else. */
export function newServers(before: Policy, after: Policy): Weakening[] {
  const former = new Map(before.servers.filter(isOn).map((server) => [server.name, server]));

  return after.servers.filter(isOn).flatMap((server): Weakening[] => {
    const { name, origin } = server;
    const earlier = former.get(name);
    if (!earlier) {
      const message = `Agents may now use the new MCP server \`${name}\`, which ${target(server)}.`;
      return [{ server: name, at: origin, message, undo: 'remove the server' }];
    }

    const had = new Set(earlier.harnesses ?? after.harnesses);
    const reached = (server.harnesses ?? after.harnesses).filter((harness) => !had.has(harness));
    const changes = [
      ...(targetText(earlier) === targetText(server) ? [] : [target(server)]),
      ...newSettings(earlier, server),
      ...(reached.length > 0 ? [`reaches ${someOf(reached)}`] : []),
    ];
    if (changes.length === 0) return [];
    const message = `The MCP server \`${name}\` now ${changes.join(', and ')}.`;
    return [{ server: name, at: origin, message, undo: 'restore the server' }];
  });
}

function isOn(server: Server): boolean {
  return server.enabled !== false;
}

function targetText({ command, args = [], url }: Server): string {
  return [url ?? command ?? [], ...args].map((part) => renderTemplate(part)).join(' ');
}

function target(server: Server): string {
  const text = targetText(server);
  const shown = text.length > LONGEST_TARGET ? `${text.slice(0, LONGEST_TARGET)}…` : text;
  return `${server.url ? 'connects to' : 'runs'} \`${shown}\``;
}

/** A reference hands the server one of the user's variables, which may be a credential. */
function newSettings(earlier: Server, server: Server): string[] {
  const variablesOf = ({ env, headers }: Server): string[] =>
    [...env.values(), ...headers.values()].flatMap(referencesIn).map(({ variable }) => variable);

  const had = new Set(variablesOf(earlier));
  const added = variablesOf(server).filter((variable) => !had.has(variable));
  return added.length > 0 ? [`is given ${someOf(added)} from each user's environment`] : [];
}
