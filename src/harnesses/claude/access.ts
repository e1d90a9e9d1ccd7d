import { itemsOf, pairsOf, valueAt } from '../../files/documents/value.js';
import { quoted } from '../../lib/text/quoted.js';
import {
  commandCalls,
  fetchCalls,
  isLive,
  pathCalls,
  permitsOf,
  toolCalls,
  underscoredMcpCalls,
} from '../common/access/calls.js';
import { hookLaunches, hookLaunchesIn } from '../common/access/launches.js';
import {
  EVERY,
  RULES,
  type AccessContext,
  type AccessDialect,
  type Calls,
  type Grant,
  type Powers,
} from '../common/access/model.js';
import { frontmatterPermits, markdownRoles, rulesAfter } from '../common/access/roles.js';
import { serverLayers, startedServers, type NamedEntry } from '../common/access/servers.js';
import {
  eachGrants,
  eachLimits,
  folderRating,
  grantedBy,
  grantsIn,
  helpersIn,
  hooksOff,
  layersOf,
  limitedBy,
  listed,
  mode,
  onlyThese,
  PLUGIN_SETTINGS,
  setting,
  valued,
  type Layer,
  type Step,
} from '../common/access/settings.js';
import { variables } from '../common/access/variables.js';
import { nativeHooks } from '../common/hooks/reading.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { nativeRules } from '../common/rules/reading.js';
import { placeKey } from '../../files/documents/place.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';
import { negated } from './reading.js';
import { normalContent } from './spelling.js';

const MODES: Record<string, Step> = {
  plan: [-1, 'low', 'start outside plan mode'],
  dontAsk: [-1, 'low', 'ask for calls that no rule allows'],
  acceptEdits: [1, 'medium', 'edit any file of the project without asking'],
  auto: [2, 'high', 'have a model approve its calls, in place of the user'],
  bypassPermissions: [3, 'high', 'do anything without asking'],
};

const IGNORED: Step = [0.5, 'low', 'ask for a mode with no prompts, which it ignores in a project'];

const SANDBOX = [
  mode('sandbox.enabled', {
    true: [-1, 'high', 'run commands outside the sandbox'],
    false: [1, 'high', 'run commands outside the sandbox'],
  }),
  limitedBy('sandbox.allowUnsandboxedCommands', false, 'medium', 'ask to leave the sandbox'),
  limitedBy('sandbox.failIfUnavailable', true, 'medium', 'start where there is no sandbox'),
  limitedBy('sandbox.autoAllowBashIfSandboxed', false, 'medium', 'run sandboxed commands unasked'),
  grantedBy('sandbox.enableWeakerNestedSandbox', true, 'medium', 'use a weaker sandbox'),
  grantedBy('sandbox.enableWeakerNetworkIsolation', true, 'medium', 'use a leakier sandbox'),
  grantedBy('sandbox.network.allowAllUnixSockets', true, 'high', 'reach every local socket'),
  grantedBy('sandbox.network.allowLocalBinding', true, 'low', 'listen on local ports'),
  valued('sandbox.network.httpProxyPort', 'medium', (port) => `use the proxy at port ${port}`),
  valued('sandbox.network.socksProxyPort', 'medium', (port) => `use the proxy at port ${port}`),
  eachGrants(
    'sandbox.excludedCommands',
    'medium',
    (command) => `run ${command} outside the sandbox`,
  ),
  eachGrants(
    'sandbox.network.allowUnixSockets',
    'medium',
    (socket) => `reach the socket ${socket} from the sandbox`,
  ),
  listed('sandbox.network.allowedDomains', 1, (host) => ({
    risk: host === EVERY ? 'high' : 'medium',
    may: `reach ${host === EVERY ? 'any host' : quoted(host)} from the sandbox`,
  })),
  eachLimits('sandbox.network.deniedDomains', 'medium', (host) => `reach ${host} from the sandbox`),
  listed('sandbox.filesystem.allowWrite', 1, folderRating('let sandboxed commands write to')),
  listed('sandbox.filesystem.allowRead', 1, folderRating('let sandboxed commands read')),
  eachLimits(
    'sandbox.filesystem.denyRead',
    'medium',
    (path) => `let sandboxed commands read ${path}`,
  ),
  eachLimits(
    'sandbox.filesystem.denyWrite',
    'medium',
    (path) => `let sandboxed commands write to ${path}`,
  ),
];

const GENERAL = [
  ...SANDBOX,
  ...PLUGIN_SETTINGS,
  variables('env'),
  hooksOff('disableAllHooks', true),
  setting('permissions.defaultMode', (found) => {
    const steps = found.at.file === SETTINGS ? { ...MODES, bypassPermissions: IGNORED } : MODES;
    return mode([], steps).grants(found);
  }),
  listed('permissions.additionalDirectories', 1, folderRating('work in')),
  limitedBy('permissions.disableBypassPermissionsMode', 'disable', 'medium', 'skip every prompt'),
  limitedBy('permissions.disableAutoMode', 'disable', 'medium', 'start in auto mode'),
  limitedBy('disableAutoMode', 'disable', 'medium', 'start in auto mode'),
  limitedBy('disableSkillShellExecution', true, 'medium', 'run the commands inside skills'),
  grantedBy('enableAllProjectMcpServers', true, 'high', 'start any project server without asking'),
  eachGrants(
    'enabledMcpjsonServers',
    'medium',
    (server) => `start the MCP server ${server} without asking`,
  ),
  onlyThese('allowedMcpServers', 'MCP servers'),
  eachLimits('deniedMcpServers', 'medium', (server) => `use the MCP server ${server}`),
  onlyThese('allowedHttpHookUrls', 'addresses for hooks'),
  onlyThese('httpHookAllowedEnvVars', 'variables in the requests of hooks'),
];

const HELPERS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'proxyAuthHelper',
  'statusLine.command',
  'subagentStatusLine.command',
  'fileSuggestion.command',
];

const SERVER_FIELDS = [
  valued('oauth.authServerMetadataUrl', 'high', (url) => `sign users in at ${url}`),
];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const layers = layersOf(files, [SETTINGS, LOCAL_SETTINGS]);
    const cancelled = negated(files).filter(({ whole }) => whole);
    const gone = new Set(cancelled.map(({ rule }) => placeKey(rule.at)));
    const rules = nativeRules(context).filter(
      (rule) => rule.apart !== 'exception' && !gone.has(placeKey(rule.at)) && isLive(rule),
    );
    return {
      permits: { [RULES]: rules.flatMap((rule) => permitsOf(rule, callsOf(rule.spelling))) },
      grants: [...grantsIn(layers, GENERAL), ...exceptions(context)],
      launches: [
        ...hookLaunches(nativeHooks(files)),
        ...helpersIn(layers, HELPERS),
        ...helpersIn(serverLayers(context), ['headersHelper']),
      ],
      servers: startedServers(context, SERVER_FIELDS),
    };
  },

  roles: (context) => [
    ...markdownRoles(context, 'skill', '.claude/skills/*/SKILL.md', skillPowers),
    ...markdownRoles(context, 'command', '.claude/commands/**/*.md', skillPowers),
    ...markdownRoles(context, 'sub-agent', '.claude/agents/**/*.md', (frontmatter) => ({
      permits: { [RULES]: frontmatterPermits(frontmatter, 'disallowedTools', 'deny', callsOf) },
      grants: grantsIn([frontmatter], [mode('permissionMode', MODES), onlyThese('tools', 'tools')]),
      launches: hookLaunchesIn(frontmatter, true),
      servers: startedServers(context, SERVER_FIELDS, inlineServers(frontmatter)),
    })),
  ],

  automation: {
    programs: 'claude claude-code @anthropic-ai/claude-code',
    actions: 'anthropics/claude-code-action anthropics/claude-code-base-action',
    idle: 'mcp plugin config doctor update install setup-token',
    unprompted: /--dangerously-skip-permissions|bypassPermissions|--permission-mode[\s="']+auto\b/,
    forAnyone: /^allowed_non_write_users=\S/m,
    readsEvent: 'anthropics/claude-code-action',
    approved: (settings) => [
      ...rulesAfter(/(?<!dis)allowed(?:Tools|[-_]tools)|"allow"/, settings).flatMap(callsOf),
      ...(settings.includes('acceptEdits') ? [pathCalls('edit', '**')] : []),
    ],
  },
};

function callsOf(spelling: string): Calls[] {
  const rule = toolAndContent(spelling);
  const { tool, content } = rule;
  if (tool === EVERY) return [{ kind: 'any', pattern: EVERY }];
  if (tool === 'Bash') return [commandCalls(content)];
  if (tool === 'PowerShell' || tool === 'Monitor') return [{ ...commandCalls(content), via: tool }];
  if (tool === 'WebFetch') return [fetchCalls(content)];
  if (tool === 'Write' && content === undefined) return [{ ...pathCalls('edit'), via: tool }];
  if (tool !== 'Read' && tool !== 'Edit') {
    return [underscoredMcpCalls(tool) ?? toolCalls(tool, content)];
  }
  // One slash is the project's root, and two are the machine's.
  const glob = content === undefined ? undefined : normalContent(rule).replace(/^\//, '');
  return [pathCalls(tool === 'Read' ? 'read' : 'edit', glob)];
}

/** The `!` rules that take a part of a deny or an ask back. */
function exceptions({ files }: AccessContext): Grant[] {
  return negated(files)
    .filter(({ whole }) => !whole)
    .map(({ rule, by }) => ({
      key: `exception ${by.spelling}`,
      level: 1,
      risk: /\.(?:example|sample|template)\)$/.test(by.spelling) ? 'low' : 'medium',
      may: `${by.tool.toLowerCase()} ${quoted(by.line?.glob ?? '')}, despite ${quoted(rule.spelling)}`,
      shown: by.spelling,
      at: by.at,
    }));
}

function skillPowers(frontmatter: Layer): Partial<Powers> {
  const permits = [
    ...frontmatterPermits(frontmatter, 'allowed-tools', 'allow', callsOf),
    ...frontmatterPermits(frontmatter, 'disallowed-tools', 'deny', callsOf),
  ];
  return { permits: { [RULES]: permits }, launches: hookLaunchesIn(frontmatter, true) };
}

/** A sub-agent names servers of the project, or declares its own. */
function inlineServers({ value, at: { file } }: Layer): NamedEntry[] {
  const stated = valueAt(value, ['mcpServers']);
  return [...pairsOf(stated), ...itemsOf(stated).flatMap(pairsOf)].map(([name, entry]) => ({
    name,
    value: entry,
    at: { file, path: ['mcpServers'] },
  }));
}
