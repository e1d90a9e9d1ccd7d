import { isTable, pairsOf, type Value } from '../../files/documents/value.js';
import { quoted } from '../../lib/text/quoted.js';
import { expressionCalls, fetchCalls, permitsOf, prefixCalls } from '../common/access/calls.js';
import { hookLaunches } from '../common/access/launches.js';
import { RULES, type AccessDialect, type Calls, type Permit } from '../common/access/model.js';
import { startedServers, VARIABLES_FILE, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachGrants,
  folderRating,
  foundIn,
  grantedBy,
  grantsIn,
  hooksOff,
  layersOf,
  limitedBy,
  listed,
  mode,
  setting,
  type Layer,
  type Step,
} from '../common/access/settings.js';
import { nativeHooks } from '../common/hooks/reading.js';
import { MCP_JSON, SETTINGS, TERMINAL_SETTING } from './files.js';

const UNASKED = 'use every tool without asking';
const APPROVES_ALL: Step = [1, 'high', UNASKED];
const SANDBOXED: Step = [-1, 'high', 'run commands outside the sandbox'];

// `chat.tools.edits.autoApprove` is ignored in a workspace.
const GENERAL = [
  grantedBy(['chat.tools.global.autoApprove'], true, 'high', UNASKED),
  grantedBy(['chat.tools.autoApprove'], true, 'high', UNASKED),
  mode(['chat.permissions.default'], { autoApprove: APPROVES_ALL, autopilot: APPROVES_ALL }),
  grantedBy(
    ['chat.tools.terminal.ignoreDefaultAutoApproveRules'],
    true,
    'medium',
    'do without its built-in list of commands that always ask',
  ),
  limitedBy(['chat.tools.terminal.enableAutoApprove'], false, 'medium', 'approve commands by rule'),
  grantedBy(
    ['chat.tools.terminal.autoReplyToPrompts'],
    true,
    'medium',
    "answer a command's prompts",
  ),
  grantedBy(
    ['chat.tools.terminal.blockDetectedFileWrites'],
    'never',
    'medium',
    'let approved commands write any file',
  ),
  mode(['chat.tools.terminal.sandbox.enabled'], { true: SANDBOXED }),
  mode(['chat.agent.sandbox.enabled'], { true: SANDBOXED, on: SANDBOXED }),
  grantedBy(
    ['github.copilot.chat.claudeAgent.allowDangerouslySkipPermissions'],
    true,
    'high',
    'run its Claude agent with every prompt off',
  ),
  hooksOff(['chat.useHooks'], false),
  grantedBy(['chat.useClaudeHooks'], true, 'medium', "run Claude Code's hooks"),
  setting(['chat.hookFilesLocations', '*'], ({ key, name, value, at }) => {
    const may = `run the hooks in ${quoted(name)}`;
    return value === true ? [{ key, level: 1, risk: 'high', may, shown: name, at }] : [];
  }),
  setting(['chat.tools.eligibleForAutoApproval', '*'], ({ key, name, value, at }) => {
    const may = `be told to use ${quoted(name)} without asking`;
    return value === false ? [{ key, level: -1, risk: 'medium', may, shown: name, at }] : [];
  }),
  eachGrants(['chat.plugins.marketplaces'], 'high', (source) => `install plugins from ${source}`),
];

const SERVER_SANDBOX = [
  listed('sandbox.filesystem.allowWrite', 1, folderRating('let sandboxed servers write to')),
  eachGrants(
    'sandbox.network.allowedDomains',
    'medium',
    (host) => `let sandboxed servers reach ${host}`,
  ),
];

const SERVER_FIELDS = [
  VARIABLES_FILE,
  WORKING_FOLDER,
  // Either way something is given up: the prompt for its tools, or the sandbox around it.
  grantedBy('sandboxEnabled', true, 'medium', 'run its tools unasked, in a sandbox'),
  setting('sandboxEnabled', ({ value, at }) => {
    const [key, may, shown] = ['sandbox', 'run outside the sandbox', 'sandboxEnabled: true'];
    return value === true ? [{ key, level: -1, risk: 'medium', may, shown, at }] : [];
  }),
];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const layers = layersOf(files, [SETTINGS]);
    const permits = layers.flatMap((layer) => [
      ...approvals(layer, TERMINAL_SETTING, commandsOf),
      ...approvals(layer, 'chat.agent.terminal.autoApprove', commandsOf),
      ...approvals(layer, 'chat.tools.urls.autoApprove', (url) => [fetchCalls(url)]),
    ]);
    return {
      permits: { [RULES]: permits },
      grants: [
        ...grantsIn(layers, GENERAL),
        ...grantsIn(layersOf(files, [MCP_JSON]), SERVER_SANDBOX),
      ],
      launches: hookLaunches(nativeHooks(files)),
      servers: startedServers(context, SERVER_FIELDS),
    };
  },

  borrowedHooks: /^\.github\/hooks\//,
};

/** A `true` approves a call. A `false` withholds that, and beats any `true`. */
function approvals(
  layer: Layer,
  key: string,
  callsOf: (pattern: string, effect: Permit['effect']) => Calls[],
): Permit[] {
  return foundIn(layer, [key, '*']).flatMap(({ name, value, at }) => {
    const effect = approves(value) ? 'allow' : 'ask';
    const spelling = `"${name}": ${effect === 'allow'}`;
    return permitsOf({ effect, spelling, at }, callsOf(name, effect));
  });
}

function approves(stated: Value): boolean {
  if (!isTable(stated)) return stated === true;
  return pairsOf(stated).some(([key, value]) => key.startsWith('approve') && value === true);
}

function commandsOf(key: string, effect: Permit['effect']): Calls[] {
  const source = /^\/(.+)\/[a-z]*$/s.exec(key)?.[1];
  return source === undefined ? [prefixCalls(key)] : expressionCalls(source, effect);
}
