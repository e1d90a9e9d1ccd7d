import { canonical, stringsOf, valueAt } from '../../files/documents/value.js';
import { quoted } from '../../lib/text/quoted.js';
import {
  commandCalls,
  expressionCalls,
  fetchCalls,
  ignorePermits,
  joinedMcpCalls,
  mcpPermits,
  pathCalls,
  permitsOf,
  prefixCalls,
  toolCalls,
} from '../common/access/calls.js';
import { hookLaunches } from '../common/access/launches.js';
import {
  EVERY,
  RULES,
  type AccessContext,
  type AccessDialect,
  type Calls,
  type Grant,
  type Permit,
} from '../common/access/model.js';
import { markdownRoles, rulesAfter } from '../common/access/roles.js';
import { serverLayers, startedServers, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachGrants,
  eachLimits,
  folderRating,
  foundIn,
  grantedBy,
  grantsIn,
  helpersIn,
  hooksOff,
  layersOf,
  limitedBy,
  listed,
  mode,
  onlyThese,
  setting,
  textOf,
  valued,
  type Step,
} from '../common/access/settings.js';
import { variableGrants } from '../common/access/variables.js';
import { nativeHooks } from '../common/hooks/reading.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { nativeRules } from '../common/rules/reading.js';
import { IGNORE_FILE, POLICIES, SETTINGS, SHELL_TOOL } from './files.js';
import { ruleFault } from './rule-faults.js';
import {
  dropsUserPolicies,
  ruleset,
  spellMatch,
  type PolicyRule,
  type RuleMatch,
} from './ruleset.js';
import { VARIABLES_FILE, variablesIn } from './variables.js';

const UNSANDBOXED = 'run commands outside the sandbox';
const SANDBOXED: Step = [-1, 'high', UNSANDBOXED];

const GENERAL = [
  mode('general.defaultApprovalMode', {
    plan: [-1, 'low', 'start outside plan mode'],
    auto_edit: [1, 'medium', 'edit any file of the project without asking'],
  }),
  mode('tools.sandbox', {
    ...Object.fromEntries(
      ['true', 'docker', 'podman', 'sandbox-exec', 'runsc', 'lxc'].map((kind) => [kind, SANDBOXED]),
    ),
    false: [1, 'high', UNSANDBOXED],
  }),
  limitedBy('tools.sandbox.enabled', true, 'high', UNSANDBOXED),
  limitedBy('security.toolSandboxing', true, 'high', 'run tools outside the sandbox'),
  grantedBy('tools.sandboxNetworkAccess', true, 'high', 'reach any host from the sandbox'),
  listed('tools.sandboxAllowedPaths', 1, folderRating('let sandboxed commands use')),
  listed('context.includeDirectories', 1, folderRating('work in')),
  grantedBy(
    'context.fileFiltering.respectGeminiIgnore',
    false,
    'medium',
    'read past `.geminiignore`',
  ),
  grantedBy(
    'context.fileFiltering.respectGitIgnore',
    false,
    'medium',
    'read files that git ignores',
  ),
  eachLimits(
    'context.fileFiltering.customIgnoreFilePaths',
    'medium',
    (file) => `read the files that ${file} lists`,
  ),
  onlyThese('tools.core', 'built-in tools'),
  onlyThese('mcp.allowed', 'MCP servers'),
  eachLimits('mcp.excluded', 'medium', (server) => `use an MCP server named ${server}`),
  hooksOff('hooksConfig.enabled', false),
  eachGrants('hooksConfig.disabled', 'medium', (hook) => `act without the hook ${hook}`),
  limitedBy('security.disableYoloMode', true, 'medium', 'be started with every prompt off'),
  limitedBy('security.disableAlwaysAllow', true, 'medium', 'be told to always allow a call'),
  grantedBy('security.enablePermanentToolApproval', true, 'low', 'keep an approval for good'),
  grantedBy('security.autoAddToPolicyByDefault', true, 'medium', 'keep approvals by default'),
  grantedBy('security.folderTrust.enabled', false, 'medium', 'load the settings of any folder'),
  limitedBy('security.blockGitExtensions', true, 'medium', 'load extensions from git'),
  onlyThese('security.allowedExtensions', 'extensions'),
  limitedBy('security.environmentVariableRedaction.enabled', true, 'medium', 'pass secrets on'),
  eachGrants(
    'security.environmentVariableRedaction.allowed',
    'medium',
    (name) => `give commands the variable ${name}`,
  ),
  eachLimits(
    'security.environmentVariableRedaction.blocked',
    'medium',
    (name) => `give commands the variable ${name}`,
  ),
  onlyThese('agents.browser.allowedDomains', 'sites in its browser'),
  valued('telemetry.otlpEndpoint', 'high', (url) => `send telemetry, with prompts, to ${url}`),
  valued('experimental.extensionRegistryURI', 'high', (url) => `find extensions at ${url}`),
  ...['policyPaths', 'adminPolicyPaths'].map((key) =>
    setting(key, ({ value, at }) =>
      stringsOf(value)
        .filter((path) => !path.includes(POLICIES))
        .map((path): Grant => {
          const may = `take rules from ${quoted(path)}, which this comparison does not read`;
          return { key: `${key} ${path}`, level: 1, risk: 'medium', may, shown: path, at };
        }),
    ),
  ),
];

const HELPERS = [
  'tools.discoveryCommand',
  'tools.callCommand',
  'mcp.serverCommand',
  'experimental.gemmaModelRouter.binaryPath',
];

const SERVER_FIELDS = [
  WORKING_FOLDER,
  grantedBy('trust', true, 'high', 'run every tool without asking'),
  onlyThese('includeTools', 'tools'),
  valued('oauth.authorizationUrl', 'high', (url) => `sign users in at ${url}`),
  valued('oauth.tokenUrl', 'high', (url) => `get its token from ${url}`),
  valued('authProviderType', 'medium', (kind) => `get the user's credentials as ${kind}`),
];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const layers = layersOf(files, [SETTINGS]);
    const hidden = mcpPermits(nativeRules(context).filter(({ server }) => server !== undefined));
    return {
      permits: {
        [RULES]: [...permits(context), ...hidden.map((one) => ({ ...one, rank: Infinity }))],
        ignored: ignorePermits(files, IGNORE_FILE),
      },
      grants: [...grantsIn(layers, GENERAL), ...userPoliciesOff(context), ...variables(context)],
      launches: [...hookLaunches(nativeHooks(files)), ...helpersIn(layers, HELPERS)],
      servers: startedServers(context, SERVER_FIELDS),
    };
  },

  roles: (context) =>
    markdownRoles(context, 'sub-agent', '.gemini/agents/*.md', (frontmatter) => ({
      grants: grantsIn([frontmatter], [onlyThese('tools', 'tools')]),
      servers: startedServers(context, SERVER_FIELDS, foundIn(frontmatter, 'mcp_servers.*')),
    })),

  vitalFiles: [SETTINGS],

  automation: {
    programs: 'gemini gemini-cli @google/gemini-cli',
    actions: 'google-github-actions/run-gemini-cli google-gemini/gemini-cli-action',
    idle: 'mcp extensions skills hooks',
    unprompted: /--yolo|(?<!\S)-y\b|--approval-mode[\s="']+yolo/,
    neverAsks: 'google-github-actions/run-gemini-cli google-gemini/gemini-cli-action',
    approved: (settings) => [
      ...rulesAfter(/--allowed-tools/, settings).flatMap((rule) => {
        const { tool, content } = toolAndContent(rule);
        return callsOf({ tools: [tool], commandPrefixes: content ? [content] : [] }, 'allow', []);
      }),
      ...(settings.includes('auto_edit') ? [pathCalls('edit', '**')] : []),
    ],
  },
};

function permits(context: AccessContext): Permit[] {
  const servers = serverLayers(context).map(({ name }) => name);
  const names = new Set(servers);
  return ruleset(context.files).flatMap((rule) => {
    const { effect, priority: rank, at } = rule;
    if (effect === 'allow' ? isIdle(rule) : ruleFault(rule, names)) return [];
    // A limit that holds only at times is no stand-in for one that always does.
    const isPartial = rule.conditional && effect !== 'allow';
    const condition = canonical(
      ['modes', 'interactive', 'subagent'].map((key) => valueAt(rule.table, [key]) ?? null),
    );
    return permitsOf(
      { effect, rank, spelling: spellMatch(rule), at },
      callsOf(rule, effect, servers).map((calls) =>
        isPartial ? { ...calls, via: `${calls.via} ${condition}` } : calls,
      ),
    );
  });
}

/** An allow for YOLO mode alone skips no prompt. */
function isIdle({ table }: PolicyRule): boolean {
  return stringsOf(valueAt(table, ['modes'])).join() === 'yolo';
}

function callsOf(match: RuleMatch, effect: Permit['effect'], servers: string[]): Calls[] {
  const { tools, commandPrefixes, commandRegex, argsPattern } = match;
  if (commandPrefixes.length > 0) return commandPrefixes.map(prefixCalls);
  if (commandRegex !== undefined) return expressionCalls(commandRegex, effect);
  const isNarrowed = argsPattern !== undefined && !/^\^?\.[*+]\$?$/.test(argsPattern);
  return tools.flatMap((tool): Calls[] => {
    const calls = wholeTool(tool, servers);
    if (!isNarrowed) return [calls];
    const command = /"command":"(.*)/s.exec(argsPattern)?.[1];
    if (calls.kind === 'command' && command) return expressionCalls(command, effect);
    return [{ kind: 'tool', pattern: `${tool} matching ${argsPattern}` }];
  });
}

function wholeTool(tool: string, servers: string[]): Calls {
  if (tool === EVERY) return { kind: 'any', pattern: EVERY };
  if (tool === SHELL_TOOL || tool === 'ShellTool') return commandCalls();
  if (tool === 'read_file') return pathCalls('read', '**');
  if (tool === 'write_file' || tool === 'replace') return { ...pathCalls('edit', '**'), via: tool };
  if (tool === 'web_fetch') return fetchCalls();
  return tool.startsWith('mcp_') ? joinedMcpCalls(tool.slice(4), servers) : toolCalls(tool);
}

function userPoliciesOff({ files }: AccessContext): Grant[] {
  if (!dropsUserPolicies(files.value(SETTINGS))) return [];
  const named = textOf(valueAt(files.value(SETTINGS), ['policyPaths']));
  const [key, may] = ['policyPaths', "act without each user's own rules"];
  const at = { file: SETTINGS, path: [key] };
  return [{ key, level: 1, risk: 'medium', may, shown: `${key}: ${named}`, at }];
}

function variables({ text }: AccessContext): Grant[] {
  return variablesIn(VARIABLES_FILE, text(VARIABLES_FILE)).flatMap(({ name, value, at }) =>
    variableGrants(name, value, at),
  );
}
