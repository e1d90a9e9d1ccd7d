import { once } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { rulesOfKind, type Meaning } from '../rule.js';
import type { Subject, SubjectKind } from '../subject.js';
import type { Action, McpCall, Site } from './actions.js';
import { commandFinder } from './commands.js';
import { matchesHost } from './hosts.js';
import { pathFinder } from './paths.js';

/** Gives the rules that match an action. A call pays only for the kinds of rule that it meets. */
export function ruleFinder<R extends Meaning>(rules: R[], site: Site): (action: Action) => R[] {
  const commands = once(() => commandFinder(rulesOfKind(rules, 'command'), site));
  const reads = once(() => pathFinder(rulesOfKind(rules, 'read'), site));
  const edits = once(() => pathFinder(rulesOfKind(rules, 'edit'), site));
  const tools = once(() => rulesOfKind(rules, 'mcp'));

  const finders: Record<SubjectKind, (action: Action) => R[]> = {
    command: (action) => (action.kind === 'run' ? commands()(action) : []),
    read: (action) => (action.kind === 'read' ? reads()(action) : []),
    edit: (action) => (action.kind === 'edit' ? edits()(action) : []),
    mcp: (action) =>
      action.kind === 'mcp' ? tools().filter(({ subject }) => matchesMcp(subject, action)) : [],
    fetch: (action) =>
      action.kind === 'fetch'
        ? rulesOfKind(rules, 'fetch').filter(({ subject }) => matchesHost(subject, action.host))
        : [],
    tool: (action) =>
      action.kind === 'tool'
        ? rulesOfKind(rules, 'tool').filter(({ subject }) => subject.name === action.name)
        : [],
  };

  return (action) => Object.values(finders).flatMap((find) => find(action));
}

function matchesMcp(rule: Subject<'mcp'>, call: McpCall): boolean {
  const isExcepted = (exception: string): boolean => {
    const [server = '', tool = ''] = exception.split(':');
    return namesTool({ server, tool }, { ...call, truncated: false });
  };
  return namesTool(rule, call) && !rule.except?.some(isExcepted);
}

function namesTool(rule: Pick<McpCall, 'server' | 'tool'>, call: McpCall): boolean {
  const spell = call.respelt ? withPlainPunctuation : (name: string): string => name;
  const [pattern, tool] = [spell(rule.tool), spell(call.tool)];
  if (!matchesWildcard(spell(rule.server), spell(call.server))) return false;
  if (!call.truncated) return matchesWildcard(pattern, tool);
  // The lost end could be anything, so only what comes before the first star has to agree.
  const [start = ''] = pattern.split('*');
  return start.startsWith(tool) || (pattern !== start && tool.startsWith(start));
}

export function withPlainPunctuation(name: string): string {
  return name.replace(/[^A-Za-z0-9*]/g, '_');
}
