import { fieldKey } from '../../harnesses/common/servers/fields.js';
import { clipped } from '../../lib/output/safe-text.js';
import { someOf } from '../../lib/text/wording.js';
import type { Policy, Server, Template } from '../../model/policy.js';
import { referencesIn, renderTemplate } from '../../model/template.js';
import type { Weakening } from './weakenings.js';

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
      ...newVariables(earlier, server),
      ...changedSettings(earlier, server),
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
  const shown = clipped(targetText(server), LONGEST_TARGET);
  return `${server.url ? 'connects to' : 'runs'} \`${shown}\``;
}

/** A reference hands the server one of the user's variables, which may be a credential. */
function newVariables(earlier: Server, server: Server): string[] {
  const had = new Set([...settingsOf(earlier).values()].flatMap(variablesIn));
  const added = [...settingsOf(server).values()]
    .flatMap(variablesIn)
    .filter((variable) => !had.has(variable));
  return added.length > 0 ? [`is given ${someOf(added)} from each user's environment`] : [];
}

/**
 * A literal can choose a database or switch off a read-only mode, by being there or by being gone.
 * Only its name is shown.
 */
function changedSettings(earlier: Server, server: Server): string[] {
  const [before, after] = [settingsOf(earlier), settingsOf(server)];
  const literalOf = (template: Template = []): string =>
    renderTemplate(template, ({ fallback = '' }) => fallback);
  const isLiteral = (name: string): boolean => variablesIn(before.get(name) ?? []).length === 0;

  const changed = [...after.keys()].filter(
    (name) => literalOf(before.get(name)) !== literalOf(after.get(name)),
  );
  const dropped = [...before.keys()].filter((name) => !after.has(name) && isLiteral(name));
  return [
    ...(changed.length > 0 ? [`has a new value for ${someOf(changed)}`] : []),
    ...(dropped.length > 0 ? [`goes without ${someOf(dropped)}`] : []),
  ];
}

function settingsOf({ env, headers }: Server): Map<string, Template> {
  const named = (group: string, table: Map<string, Template>): [string, Template][] =>
    [...table].map(([name, value]) => [fieldKey(`${group}.${name}`), value]);
  return new Map([...named('env', env), ...named('headers', headers)]);
}

function variablesIn(template: Template): string[] {
  return referencesIn(template).map(({ variable }) => variable);
}
